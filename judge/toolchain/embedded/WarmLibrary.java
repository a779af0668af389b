// The parts of the JDK that a warm program may use: those that leave nothing behind in the JVM, and
// cannot tell a warm one from a fresh one. WarmStart puts the standard streams and the locale back.
final class WarmLibrary {
  /** Packages, each with the classes that may be used. A nested class goes with its outer one. */
  private static final String[] CLASSES = {
      "java/lang: Appendable AutoCloseable Boolean Byte CharSequence Character Comparable Double"
          + " Float Integer Iterable Long Math Number Readable Record Runnable Short StrictMath"
          + " String StringBuffer StringBuilder ThreadLocal Throwable ",
      "java/lang/invoke: LambdaMetafactory StringConcatFactory ",
      "java/lang/reflect: Array ",
      "java/lang/runtime: ObjectMethods SwitchBootstraps ",
      "java/io: BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter"
          + " ByteArrayInputStream ByteArrayOutputStream CharArrayReader CharArrayWriter Closeable"
          + " DataInput DataInputStream DataOutput DataOutputStream File FileInputStream"
          + " FileOutputStream FileReader FileWriter FilterInputStream FilterOutputStream"
          + " FilterReader FilterWriter Flushable InputStream InputStreamReader LineNumberReader"
          + " OutputStream OutputStreamWriter PrintStream PrintWriter PushbackInputStream"
          + " PushbackReader RandomAccessFile Reader StreamTokenizer StringReader StringWriter"
          + " Writer ",
      "java/math: * ",
      "java/nio: Buffer ByteBuffer ByteOrder CharBuffer IntBuffer LongBuffer ",
      "java/nio/charset: Charset StandardCharsets ",
      "java/nio/file: Path Paths StandardCopyOption StandardOpenOption ",
      "java/text: ChoiceFormat DateFormat DateFormatSymbols DecimalFormat DecimalFormatSymbols"
          + " Format MessageFormat Normalizer NumberFormat ParsePosition SimpleDateFormat ",
      "java/time: * ",
      "java/time/format: * ",
      "java/time/temporal: * ",
      "java/util: AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList"
          + " AbstractSet ArrayDeque ArrayList Arrays Base64 BitSet Calendar Collection Collections"
          + " Comparator Date Deque Dictionary DoubleSummaryStatistics EnumMap EnumSet Enumeration"
          + " Formatter GregorianCalendar HashMap HashSet Hashtable IntSummaryStatistics Iterator"
          + " LinkedHashMap LinkedHashSet LinkedList List ListIterator Locale LongSummaryStatistics"
          + " Map NavigableMap NavigableSet Objects Optional OptionalDouble OptionalInt "
          + "OptionalLong"
          + " PrimitiveIterator PriorityQueue Queue Random Scanner SequencedCollection SequencedMap"
          + " SequencedSet Set SortedMap SortedSet Spliterator SplittableRandom Stack StringJoiner"
          + " StringTokenizer TreeMap TreeSet UUID Vector ",
      "java/util/concurrent: ArrayBlockingQueue BlockingDeque BlockingQueue Callable"
          + " ConcurrentLinkedDeque ConcurrentLinkedQueue ConcurrentMap ConcurrentSkipListMap"
          + " ConcurrentSkipListSet CopyOnWriteArrayList CountDownLatch LinkedBlockingDeque"
          + " LinkedBlockingQueue PriorityBlockingQueue Semaphore ThreadLocalRandom TimeUnit ",
      "java/util/concurrent/atomic: AtomicBoolean AtomicInteger AtomicIntegerArray AtomicLong"
          + " AtomicLongArray AtomicReference ",
      "java/util/concurrent/locks: Condition Lock ReentrantLock ",
      "java/util/function: * ",
      "java/util/regex: * ",
      "java/util/stream: BaseStream Collector Collectors DoubleStream IntStream LongStream Stream ",
      "java/awt: Point ",
      "java/awt/geom: * ",
  };

  /** Classes, each with the only members that may be used. */
  private static final String[] MEMBERS = {
      "java/lang/Class: cast desiredAssertionStatus getComponentType getEnumConstants getName"
          + " getSimpleName getSuperclass getTypeName isArray isAssignableFrom isInstance "
          + "toString ",
      "java/lang/Enum: <init> compareTo equals getDeclaringClass name ordinal toString valueOf ",
      "java/lang/Object: <init> clone equals getClass notify notifyAll toString wait ",
      "java/lang/Runtime: availableProcessors exit gc getRuntime halt ",
      "java/lang/StackTraceElement: getClassName getFileName getLineNumber getMethodName toString ",
      "java/lang/System: arraycopy currentTimeMillis err exit gc getProperty getenv in"
          + " lineSeparator nanoTime out setErr setIn setOut ",
      "java/lang/Thread: <init> currentThread getName interrupt interrupted isAlive isDaemon"
          + " isInterrupted join run setDaemon setName setPriority sleep start yield ",
      "java/io/FileDescriptor: err in out ",
      "java/nio/file/Files: copy createDirectories createDirectory createFile delete deleteIfExists"
          + " exists isDirectory isReadable isRegularFile lines move newBufferedReader"
          + " newBufferedWriter newInputStream newOutputStream notExists readAllBytes readAllLines"
          + " readString size write writeString ",
      "java/util/concurrent/ConcurrentHashMap: <init> clear compute computeIfAbsent containsKey"
          + " entrySet get getOrDefault isEmpty keySet merge put putIfAbsent remove size values ",
  };

  /** Not in any class. Nor is what starts with "parallel", which uses the common pool. */
  private static final String NEVER =
      " allocateDirect deleteOnExit getChannel getFD intern register"
      + " toIdentityString ";

  /** `type` is the member's descriptor. */
  static boolean allows(String owner, String member, String type) {
    if (member.startsWith("parallel") || NEVER.contains(" " + member + " ")) return false;
    if (type.contains("(Ljava/io/FileDescriptor;")) {
      return owner.equals("java/io/FileInputStream") || owner.equals("java/io/FileOutputStream");
    }
    if (owner.endsWith("Exception") || owner.endsWith("Error")) return true;
    int slash = owner.lastIndexOf('/');
    int end = owner.contains("$") ? owner.indexOf('$') : owner.length();
    return has(MEMBERS, owner, member)
        || has(CLASSES, owner.substring(0, slash), owner.substring(slash + 1, end));
  }

  private static boolean has(String[] table, String heading, String word) {
    String start = heading + ":";
    for (String row : table) {
      if (row.startsWith(start)) return row.contains(" " + word + " ") || row.endsWith(" * ");
    }
    return false;
  }
}
