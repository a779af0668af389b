# The fields of StatementWords in their order, separated by "|".
en: >-
  Problem|Time limit|Memory limit|Input file|Output file|s|MiB|Input|Output|Interaction|Scoring|Notes|
  Sample Input|Sample Output|Sample Interaction|Read|Write|Pass|Subtasks|Subtask|Points|Figure|Table|Problems
da: >-
  Opgave|Tidsgrænse|Hukommelsesgrænse|Inputfil|Outputfil|s|MiB|Input|Output|Interaktion|Pointgivning|Bemærkninger|
  Eksempel på input|Eksempel på output|Eksempel på interaktion|Læs|Skriv|Kørsel|Delopgaver|Delopgave|Point|Figur|Tabel|Opgaver
de: >-
  Aufgabe|Zeitlimit|Speicherlimit|Eingabedatei|Ausgabedatei|s|MiB|Eingabe|Ausgabe|Interaktion|Bewertung|Hinweise|
  Beispieleingabe|Beispielausgabe|Beispielinteraktion|Lesen|Schreiben|Durchlauf|Teilaufgaben|Teilaufgabe|Punkte|Abbildung|Tabelle|Aufgaben
es: >-
  Problema|Límite de tiempo|Límite de memoria|Archivo de entrada|Archivo de salida|s|MiB|Entrada|Salida|Interacción|Puntuación|Notas|
  Entrada de ejemplo|Salida de ejemplo|Interacción de ejemplo|Lectura|Escritura|Pasada|Subtareas|Subtarea|Puntos|Figura|Tabla|Problemas
fr: >-
  Problème|Limite de temps|Limite de mémoire|Fichier d’entrée|Fichier de sortie|s|Mio|Entrée|Sortie|Interaction|Barème|Remarques|
  Exemple d’entrée|Exemple de sortie|Exemple d’interaction|Lecture|Écriture|Passe|Sous-tâches|Sous-tâche|Points|Figure|Tableau|Problèmes
it: >-
  Problema|Limite di tempo|Limite di memoria|File di input|File di output|s|MiB|Input|Output|Interazione|Punteggio|Note|
  Input di esempio|Output di esempio|Interazione di esempio|Lettura|Scrittura|Esecuzione|Subtask|Subtask|Punti|Figura|Tabella|Problemi
ja: >-
  問題|実行時間制限|メモリ制限|入力ファイル|出力ファイル|秒|MiB|入力|出力|インタラクション|配点|注記|
  入力例|出力例|入出力例|読み込み|書き出し|実行|小課題|小課題|得点|図|表|問題一覧
nl: >-
  Probleem|Tijdslimiet|Geheugenlimiet|Invoerbestand|Uitvoerbestand|s|MiB|Invoer|Uitvoer|Interactie|Puntentelling|Opmerkingen|
  Voorbeeldinvoer|Voorbeelduitvoer|Voorbeeldinteractie|Lezen|Schrijven|Ronde|Deeltaken|Deeltaak|Punten|Figuur|Tabel|Problemen
pl: >-
  Zadanie|Limit czasu|Limit pamięci|Plik wejściowy|Plik wyjściowy|s|MiB|Wejście|Wyjście|Interakcja|Ocenianie|Uwagi|
  Przykładowe wejście|Przykładowe wyjście|Przykładowa interakcja|Odczyt|Zapis|Przebieg|Podzadania|Podzadanie|Punkty|Rysunek|Tabela|Zadania
pt: >-
  Problema|Limite de tempo|Limite de memória|Arquivo de entrada|Arquivo de saída|s|MiB|Entrada|Saída|Interação|Pontuação|Notas|
  Exemplo de entrada|Exemplo de saída|Exemplo de interação|Leitura|Escrita|Execução|Subtarefas|Subtarefa|Pontos|Figura|Tabela|Problemas
ru: >-
  Задача|Ограничение по времени|Ограничение по памяти|Входной файл|Выходной файл|с|МиБ|Входные данные|Выходные данные|Протокол взаимодействия|Система оценки|Примечания|
  Пример ввода|Пример вывода|Пример взаимодействия|Чтение|Запись|Запуск|Подзадачи|Подзадача|Баллы|Рисунок|Таблица|Задачи
sv: >-
  Problem|Tidsgräns|Minnesgräns|Indatafil|Utdatafil|s|MiB|Indata|Utdata|Interaktion|Poängsättning|Anmärkningar|
  Exempelindata|Exempelutdata|Exempelinteraktion|Läs|Skriv|Körning|Delproblem|Delproblem|Poäng|Figur|Tabell|Problem
uk: >-
  Задача|Обмеження часу|Обмеження пам’яті|Вхідний файл|Вихідний файл|с|МіБ|Вхідні дані|Вихідні дані|Протокол взаємодії|Оцінювання|Примітки|
  Приклад вводу|Приклад виводу|Приклад взаємодії|Читання|Запис|Запуск|Підзадачі|Підзадача|Бали|Рисунок|Таблиця|Задачі
zh: >-
  题目|时间限制|内存限制|输入文件|输出文件|秒|MiB|输入格式|输出格式|交互方式|评分方式|说明|
  样例输入|样例输出|样例交互|读入|输出|运行|子任务|子任务|分值|图|表|题目列表
