#include "judging/assignment/runs/course.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

// The second test fails, so as to show the dialogue.
Course adding_course() {
  return {{"assignment.yaml", R"(
prompts: ignore
compare: exact
time_limit: 10
tests: [{stdin: "1\n2\n", stdout: "Adding\n3\n"}, {stdin: "1\n2\n", stdout: "4"}]
)"}};
}

struct Prompter {
  const char* name;
  const char* tool;
  const char* file;
  const char* source;
};

constexpr const char* prompting_c = R"(
#include <stdio.h>
#include <unistd.h>
int main(void) {
  int a, b;
  printf("Adding\na");
  usleep(30000);
  printf("? ");
  scanf("%d", &a);
  printf("b? ");
  scanf("%d", &b);
  printf("%d\n", a + b + isatty(0) + isatty(1));
})";

const auto prompters = std::to_array<Prompter>({
    {"c", "gcc", "a.c", prompting_c},
    {"cpp", "g++", "a.cpp", R"(
#include <iostream>
int main() {
  std::ios::sync_with_stdio(false);
  int a, b;
  std::cout << "Adding\na? ";
  std::cin >> a;
  std::cout << "b? ";
  std::cin >> b;
  std::cout << a + b << '\n';
})"},
    {"python", "python3", "a.py", R"(
import sys
print('Adding')
a = int(input('a? '))
print('b? ', end='')
print(a + int(sys.stdin.readline()))
)"},
    {"java", "javac", "Main.java", R"(
import java.io.*;
public class Main {
  public static void main(String[] words) throws IOException {
    System.out.print("Adding\na? ");
    int a = new java.util.Scanner(System.in).nextInt();
    PrintWriter out = new PrintWriter(System.out, true);
    out.printf("b? ");
    out.println(a + Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine()));
  }
})"},
    {"javascript", "node", "a.js", R"(
const lines = require('readline').createInterface({input: process.stdin, output: process.stdout});
console.log('Adding');
lines.question('a? ', a => lines.question('b? ', b => { console.log(+a + +b); lines.close(); }));
)"},
});

class PromptsIn : public testing::TestWithParam<Prompter> {};

INSTANTIATE_TEST_SUITE_P(Languages, PromptsIn, testing::ValuesIn(prompters),
                         [](const auto& each) { return each.param.name; });

TEST_P(PromptsIn, AreIgnoredAndShownAsADialogue) {
  if (!is_installed(GetParam().tool)) GTEST_SKIP() << GetParam().tool << " is not installed";
  const auto results = adding_course().results({{GetParam().file, GetParam().source}});
  ASSERT_EQ(verdicts_of(results), "AC WA") << messages_of(results);
  EXPECT_EQ(results[1].evidence.value().dialogue, "Adding\na? 1\nb? 2\n3\n");
}

TEST(Prompts, AreIgnoredInAProgramThatBuildsItself) {
  const Course course{{"assignment.yaml", R"(
prompts: ignore
build: {command: cc -o add a.c && cc -static -o alone a.c}
run: ./add
tests:
  - {stdin: "1\n2\n", stdout: "Adding\n3\n"}
  - {stdin: "1\n2\n", stdout: "Adding\n3\n", command: ./alone}
)"}};
  const auto results = course.results({{"a.c", prompting_c}});
  EXPECT_EQ(verdicts_of(results), "AC AC") << messages_of(results);
}

TEST(Prompts, MayHaveBeenPastedIntoTheStatedOutput) {
  const Course course{{"assignment.yaml", R"(
prompts: ignore
tests:
  - {stdin: "4"}
  - {stdin: "4", stdout: "even"}
  - {stdin: "4", stdout: "Number: even"}
  - {stdin: "4", stdout: "Number: 4\neven"}
  - {stdin: "4", stdout: {contains: even}}
  - {stdin: "4", stdout: {contains: Number}}
)"},
                      {"solution/a.py", "input('Number: ')\nprint('even')"}};
  const auto verdicts = [&](const char* source) {
    return verdicts_of(course.results({{"a.py", source}}));
  };
  EXPECT_EQ(verdicts("input('Number, please? ')\nprint('even')"), "AC AC AC AC AC AC");
  EXPECT_EQ(verdicts("input('odd or even? ')\nprint('odd')"), "WA WA WA WA WA WA");
  EXPECT_EQ(verdicts("input('odd or even? ')"), "WA WA WA WA WA WA");
  EXPECT_EQ(verdicts("import sys\ninput('n? ')\nprint('even', end='')\nsys.stdin.readline()"),
            "AC AC AC AC AC WA");
}

Files two_rounds(const std::string& before, const std::string& after) {
  return {{"a.c", fmt::format(R"(#include <stdio.h>
int main(void) {{
  int n, sum = 0;
  for (int i = 0; i < 2; ++i) {{ {}; scanf("%d", &n); sum += n; {}; }}
  printf("%d\n", sum);
}})",
                              before, after)}};
}

TEST(Prompts, BetweenTheWordsOfOneLineAreIgnoredToo) {
  const Course course{{"assignment.yaml", R"(
prompts: ignore
tests:
  - {stdin: "3 4"}
  - {stdin: "3 4", stdout: "7"}
  - {stdin: "3 4", stdout: "Next: Next: 7"}
  - {stdin: "3 4", prompts: compare}
)"},
                      {"solution/a.c", two_rounds(R"(printf("Next: "))", "").at("a.c")}};
  const auto verdicts = [&](const Files& files) { return verdicts_of(course.results(files)); };
  EXPECT_EQ(verdicts(two_rounds(R"(printf("Next: "))", "")), "AC AC AC AC");
  EXPECT_EQ(verdicts(two_rounds(R"(printf("Enter number %d ", i))", "")), "AC AC AC WA");
  EXPECT_EQ(verdicts(two_rounds("", "")), "AC AC AC WA");
  EXPECT_EQ(verdicts({{"a.py", "print(sum(map(int, input('Both? ').split())))"}}), "AC AC AC WA");
  EXPECT_EQ(verdicts(two_rounds(R"(printf("Is it 7? "))", "++sum")), "WA WA WA WA");
  EXPECT_EQ(verdicts(two_rounds("", R"(if (!i) printf("%d ", n))")), "WA WA WA WA");
  EXPECT_EQ(course.results(two_rounds(R"(printf("n? "))", "")).back().would_pass_with,
            "prompts: ignore");
}

TEST(Prompts, BetweenTheWordsOfOneLineHideNoResult) {
  const std::string asks = R"(printf("Next: "))";
  const auto verdict = [&](const std::string& before, const char* models, const char* students) {
    const Course course{{"assignment.yaml", "tests: [{stdin: 3 4, prompts: ignore}]"},
                        {"solution/a.c", two_rounds(before, models).at("a.c")}};
    EXPECT_EQ(verdicts_of(course.results(two_rounds(before, models))), "AC");
    return verdicts_of(course.results(two_rounds(before, students)));
  };
  EXPECT_EQ(verdict(asks, R"(if (!i) printf("odd "))", R"(if (!i) printf("even "))"), "WA");
  EXPECT_EQ(verdict(R"(printf("Number %d: ", i))", R"(if (!i) printf("9 "))", ""), "WA");
  EXPECT_EQ(verdict("if (!i) " + asks, R"(if (!i) printf("odd "))", ""), "WA");
  EXPECT_EQ(
      verdict("if (!i) " + asks, R"(printf("odd -> "))", R"(printf(i ? "odd -> " : "even -> "))"),
      "WA");
  EXPECT_EQ(verdict("if (!i) " + asks, R"(printf("Row %d = ", 1))", R"(printf("Row %d = ", i))"),
            "WA");

  const auto grader = [](const char* name) {
    return fmt::format(R"(#include <stdio.h>
int main(void) {{
  char name[9];
  int mark;
  printf("Who? "); scanf("%s", name); printf("%s: ", {}); scanf("%d", &mark); puts("passed");
}})",
                       name);
  };
  const Course course{{"assignment.yaml", "tests: [{stdin: Ann 90, prompts: ignore}]"},
                      {"solution/a.c", grader("name")}};
  EXPECT_EQ(verdicts_of(course.results({{"a.c", grader("name + 1")}})), "WA");
}

TEST(Prompts, BetweenTheWordsOfOneLineAreIgnoredInACall) {
  const auto adder = [](const char* prompt, const char* sum) {
    return fmt::format(R"(#include <stdio.h>
void add(void) {{
  int a, b;
  printf("{0}"); scanf("%d", &a); printf("{0}"); scanf("%d", &b); printf("%d\n", {1});
}})",
                       prompt, sum);
  };
  const Course course{{"assignment.yaml", R"yaml(
prompts: ignore
tests: [{call: "add()", stdin: 3 4}, {call: "add()", stdin: 3 4, stdout: "7"}]
)yaml"},
                      {"solution/a.c", adder("Next: ", "a + b")}};
  EXPECT_EQ(verdicts_of(course.results({{"a.c", adder("n? ", "a + b")}})), "AC AC");
  EXPECT_EQ(verdicts_of(course.results({{"a.c", adder("", "a + b")}})), "AC AC");
  EXPECT_EQ(verdicts_of(course.results({{"a.c", adder("n? ", "a * b")}})), "WA WA");
}

TEST(Prompts, BetweenTheWordsOfOneLineMayFollowAWholeNameOrPrecedeOnlyAValue) {
  const auto asker = [](const char* prompt) {
    return fmt::format(R"(#include <stdio.h>
int sum(void) {{
  char name[20];
  int a, b;
  printf("{0}"); fgets(name, 20, stdin);
  printf("{0}"); scanf("%d", &a); printf("{0}"); scanf("%d", &b);
  return a + b;
}})",
                       prompt);
  };
  const Course course{
      {"assignment.yaml",
       R"yaml(tests: [{call: "sum()", stdin: "Ann Lee\n3 4", prompts: ignore}])yaml"},
      {"solution/a.c", asker("Next: ")}};
  EXPECT_EQ(verdicts_of(course.results({{"a.c", asker("-> ")}})), "AC");
}

TEST(Prompts, OnALineOfTheirOwnAreIgnoredToo) {
  const std::string own_line = R"(printf("Enter number %d\n", i))";
  for (const std::string& models : {own_line, std::string(R"(printf("Next: "))")}) {
    const Course course{{"assignment.yaml", R"(
prompts: ignore
compare: exact
tests: [{stdin: "3\n4"}, {stdin: "3 4"}, {stdin: "3\n4", prompts: compare}]
)"},
                        {"solution/a.c", two_rounds(models, "").at("a.c")}};
    const auto verdicts = [&](const std::string& before, const char* after = "") {
      return verdicts_of(course.results(two_rounds(before, after)));
    };
    const char* const numbered = R"(printf("Number %d:\n", i))";
    EXPECT_EQ(verdicts(numbered), "AC AC WA") << models;
    EXPECT_EQ(verdicts(R"(printf("Which?\n> "))"), "AC AC WA") << models;
    EXPECT_EQ(verdicts(R"(printf("n? "))"), "AC AC WA") << models;
    EXPECT_EQ(verdicts(numbered, "++sum"), "WA WA WA") << models;
    EXPECT_EQ(verdicts(R"(puts("Hello"))"), "WA WA WA") << models;
    EXPECT_EQ(course.results(two_rounds(numbered, "")).back().would_pass_with, "prompts: ignore");
  }
}

// Of one test, with `keys`, whose model and student are Python programs.
std::string verdict_in_lab(const std::string& keys, const std::string& model,
                           const std::string& student) {
  const Course course{{"assignment.yaml", "prompts: ignore\ntests: [{" + keys + "}]"},
                      {"solution/a.py", model + '\n'}};
  return verdicts_of(course.results({{"a.py", student + '\n'}}));
}

TEST(Prompts, OnALineOfTheirOwnHideNoResult) {
  const auto verdict = [](const std::string& test, const std::string& model,
                          const std::string& student) {
    const auto looping = [](const std::string& body) {
      return "print('Enter some lines')\nfor i in range(2):\n s = input()\n " + body;
    };
    EXPECT_EQ(verdict_in_lab(test, looping(model), looping(model)), "AC");
    return verdict_in_lab(test, looping(model), looping(student));
  };
  EXPECT_EQ(verdict(R"(stdin: "why?\n1")", "print(s.replace('y', 'o'))", "print(s)"), "WA");
  EXPECT_EQ(verdict(R"(stdin: "enter\n1")", "print(s.upper())", "print(s)"), "WA");
  const std::string ask = "print('done' if i else ";
  const std::string typed = R"(stdin: "x\ny")";
  EXPECT_EQ(verdict(typed, ask + "'Is it 50?')", ask + "'Is it 49?')"), "WA");
  for (const auto& [models, students] : Files{{"Too high! Guess again:", "Too low! Guess again:"},
                                              {"Enter some other lines", ""},
                                              {"Enter some y", "Enter some z"},
                                              {"Enter 7 lines", "Enter 3 lines"},
                                              {"Higher:", "Lower:"}}) {
    EXPECT_EQ(
        verdict(typed, fmt::format("{}'{}')", ask, models), fmt::format("{}'{}')", ask, students)),
        "WA")
        << models;
  }
  // Only the repeated prompt shows that the model has refused the first line.
  EXPECT_EQ(verdict(typed, ask + "'Enter some lines')", "print('done'); break"), "WA");
  EXPECT_EQ(verdict(typed, ask + "'')", ask + "'Input out of range!')"), "WA");
  EXPECT_EQ(verdict(typed, ask + "'')", ask + "'Please enter a letter.')"), "WA");
  EXPECT_EQ(verdict(typed, ask + "'Type: odd')", ask + "'Type: even')"), "WA");
  EXPECT_EQ(
      verdict(typed + ", stdout: {lacks: Invalid}", ask + "'ok')", ask + "'Invalid; again:')"),
      "WA");
}

TEST(Prompts, OnALineOfTheirOwnMayStandBesideLinesThatAreCompared) {
  const auto game = [](const std::string& opening) {
    return opening + "\nwhile int(input()) != 5: print('Wrong, try again:')\nprint('Right')";
  };
  EXPECT_EQ(verdict_in_lab(R"(stdin: "1\n2\n5")", game("print('Enter a number')"),
                           game("print('Your guess?')")),
            "AC");
}

TEST(Prompts, HideNoMessageThatStandsBesideOne) {
  const auto menu = [](const std::string& more) {
    return "print('Welcome!')\nwhile input('> ') != '4': print('Balance 0" + more + "')";
  };
  const auto in_menu = [&](const char* more) {
    return verdict_in_lab(R"(stdin: "3\n4")", menu(""), menu(more));
  };
  EXPECT_EQ(in_menu("\\nPlease enter a number from 1 to 4"), "WA");
  EXPECT_EQ(in_menu("\\nInvalid, try again:"), "WA");
  EXPECT_EQ(in_menu("\\nWhat next?"), "AC");

  const auto game = [](const std::string& opening, const std::string& hint) {
    return "print('" + opening + "')\nwhile input() != '5': print('" + hint + "')\nprint('Right')";
  };
  const auto in_game = [&](const char* hint, const std::string& keys = "") {
    return verdict_in_lab(keys + R"(stdin: "1\n5")", game("Guess my number:", "Too low, again:"),
                          game("Your guess:", hint));
  };
  EXPECT_EQ(in_game("Too low, again:\\nToo high, again:"), "WA");
  EXPECT_EQ(in_game("Too low, again:\\nYour guess:"), "AC");
  EXPECT_EQ(in_game("Too Low, Again:", "ignore_case: true, "), "AC");
  EXPECT_EQ(in_game("Too Low, Again:", "ignore_case: false, "), "WA");

  for (const auto& [opening, complaint] :
       Files{{"Enter password:", "Retry password:"}, {"Your password:", "Wrong password:"}}) {
    EXPECT_EQ(verdict_in_lab(R"(stdin: "1\n5")", game(opening, complaint), game(opening, opening)),
              "WA")
        << complaint;
  }
}

TEST(Prompts, OfTheModelAreIgnoredForAStudentWhoReadsAsFar) {
  const auto checker = [](const char* prompt, const char* is_refused) {
    return fmt::format(R"(#include <stdio.h>
int main(void) {{
  int mark;
  do {{ printf("{}"); scanf("%d", &mark); }} while ({});
  puts("Pass");
}})",
                       prompt, is_refused);
  };
  const Course course{{"assignment.yaml", R"(
prompts: ignore
tests: [{stdin: "150 80"}, {stdin: "150\n80"}, {stdin: "150 80 7"}, {stdin: "150\n80\n7"}]
)"},
                      {"solution/a.c", checker("Enter a mark:\\n", "mark > 100")}};
  EXPECT_EQ(verdicts_of(course.results({{"a.c", checker("? ", "mark > 100")}})), "AC AC AC AC");
  EXPECT_EQ(verdicts_of(course.results({{"a.c", checker("? ", "0")}})), "WA WA WA WA");
}

TEST(Prompts, MayBeRequestsOrEndWithAnEqualsSign) {
  const auto asks = [](const char* first, const char* second) {
    return two_rounds(fmt::format(R"(printf(i ? "{}" : "{}"))", second, first), "");
  };
  const Course course{{"assignment.yaml", "tests: [{stdin: 3 4, prompts: ignore}]"},
                      {"solution/a.c", asks("First number = ", "Second number = ").at("a.c")}};
  const auto verdict = [&](const Files& files) { return verdicts_of(course.results(files)); };
  EXPECT_EQ(verdict(asks("a: ", "b: ")), "AC");
  EXPECT_EQ(verdict(asks("Please input a.\\n", "Please input b.\\n")), "AC");
  EXPECT_EQ(verdict(asks("Enter two numbers:\\nFirst: ", "Second: ")), "AC");
  EXPECT_EQ(verdict(asks("What is 3 - 4?\\nFirst: ", "Second: ")), "WA");
}

TEST(Prompts, ThatAreAllTheModelPrintsLeaveNothingToCompare) {
  const auto refusal = [](const char* model) {
    return Course{{"assignment.yaml", R"(tests: [{stdin: "1\n2", prompts: ignore}])"},
                  {"solution/a.py", model}}
        .refusal();
  };
  EXPECT_THAT(refusal("input('a: ')"), HasSubstr("nothing is left to compare"));
  EXPECT_THAT(refusal("for line in open(0): print(2 * int(line), end=' ')"),
              HasSubstr("nothing is left to compare"));
  EXPECT_THAT(refusal("import select\nprint(len(select.select([0], [], [], 0)[0]))"),
              HasSubstr("behaves differently"));
}

TEST(Prompts, CostNothingToAProgramThatNeverWaits) {
  const Course course{
      {"assignment.yaml", R"(tests: [{stdin: "1", stdout: "1", prompts: ignore}])"}};
  EXPECT_EQ(verdicts_of(course.results(
                {{"a.py", "import select\nif select.select([0], [], [], 0)[0]: print(input())"}})),
            "AC");
}

TEST(Prompts, OnEachOfManyLinesUseUpNoTimeLimit) {
  std::string input;
  for (int line = 0; line < 100'000; ++line) input += "1\n";
  const Course course{{"assignment.yaml", R"(
time_limit: 0.2
tests: [{stdin: {file: many.txt}, stdout: "100000", prompts: ignore}]
)"},
                      {"many.txt", input}};
  const auto results = course.results({{"a.c", R"(
#include <stdio.h>
int main(void) {
  int sum = 0;
  for (int n; printf("n? "), scanf("%d", &n) == 1;) sum += n;
  printf("%d\n", sum);
})"}});
  EXPECT_EQ(verdicts_of(results), "AC") << messages_of(results);
}

TEST(Prompts, AllowAClosingPauseUnlessTheTaskIsToReadToTheEnd) {
  const std::string file = "prompts: ignore\ntests: [{stdin: '3'}]";
  const Files pauses{{"a.py", "print(input('n? '))\ninput('Press Enter to exit')\n"}};
  const Course one_line{{"assignment.yaml", file}, {"solution/a.py", "print(input())\n"}};
  EXPECT_EQ(verdicts_of(one_line.results(pauses)), "AC");
  EXPECT_EQ(verdicts_of(one_line.results({{"a.py", "print(input())\nint(input())\n"}})), "RTE");
  const Course all_lines{{"assignment.yaml", file},
                         {"solution/a.py", "import sys\nprint(sys.stdin.read())\n"}};
  EXPECT_EQ(verdicts_of(all_lines.results(pauses)), "RTE");
}

}  // namespace
}  // namespace judge::test
