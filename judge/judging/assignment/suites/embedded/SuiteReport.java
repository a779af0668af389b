package judgesuite;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the Java drivers share. report.hpp describes the protocol. */
final class SuiteReport {
  private static final int LONGEST_TEXT = 20000;
  private static final int MOST_FRAMES = 12;
  private static final String NO_THREAD = "unable to create native thread";
  /** As JUnit, Hamcrest and AssertJ word it. */
  private static final String[] COMPARISONS = {
    "(?s)expected: ?<(?<expected>.*)> but was: ?<(?<actual>.*)>",
    "(?is)expected: (?<expected>.*)\\n *but:? was:? (?<actual>.*)",
    "(?s)Expecting:\\s*<(?<actual>.*)>\\s*to be equal to:\\s*<(?<expected>.*)>\\s*but was not",
  };

  /** The ids of the tests to run; none for all. */
  final List<String> wanted;

  private final Map<String, List<String>> setting = readLists("setting");
  private final String secret;
  private final FileOutputStream output = new FileOutputStream(FileDescriptor.out);
  private final FileOutputStream errors = new FileOutputStream(FileDescriptor.err);
  private final byte[] outOfMemory = "java.lang.OutOfMemoryError\n".getBytes();
  private final byte[] noThread = (NO_THREAD + "\n").getBytes();
  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  SuiteReport() throws IOException {
    Map<String, List<String>> plan = readLists("plan");
    new File(".suite/plan").delete();
    secret = plan.get("secret").get(0);
    wanted = plan.getOrDefault("run", Collections.emptyList());
    System.setOut(unclosable(FileDescriptor.out));
    System.setErr(unclosable(FileDescriptor.err));
    Thread.currentThread().setUncaughtExceptionHandler(new LastWords());
    // As under Maven, Gradle and the IDEs.
    ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(true);
  }

  /** Writes what the judge would, for a run of some tests of a suite of our own. */
  static void layOutFor(Class<?> suite, List<String> ids) throws IOException {
    Files.createDirectories(Paths.get(".suite"));
    Files.write(Paths.get(".suite", "setting"),
        Arrays.asList("suite " + suite.getSimpleName() + ".java", "class " + suite.getName()));
    Files.write(Paths.get(".suite", "plan"),
        Arrays.asList("secret none", "run " + String.join("\nrun ", ids)));
  }

  private final class LastWords implements Thread.UncaughtExceptionHandler {
    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
      haltIfOutOfMemory(failure);
      write(("Exception in thread \"main\" " + traceOf(failure)).getBytes());
      Runtime.getRuntime().halt(1);
    }
  }

  /** The heap may still be full, so nothing more can be relied on. */
  void haltIfOutOfMemory(Throwable failure) {
    if (!(failure instanceof OutOfMemoryError)) return;
    String reason = failure.getMessage();
    write(reason != null && reason.contains(NO_THREAD) ? noThread : outOfMemory);
    Runtime.getRuntime().halt(1);
  }

  List<String> setting(String key) {
    return setting.getOrDefault(key, Collections.emptyList());
  }

  /** Those at the top of the suite's file, not yet initialised. */
  List<Class<?>> classes() throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : setting("class")) {
      classes.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
    }
    return classes;
  }

  /** The name of a method, without that of the class which the suite's file is named after. */
  String nameOf(String className, String method) {
    String name = className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    String prefix = suiteFile().replace(".java", ".");
    name += "." + method;
    return name.startsWith(prefix) ? name.substring(prefix.length()) : name;
  }

  void setup(String group) {
    send("setup", group);
  }

  void start(String id, String name, String title) {
    send("start", id, name, title);
  }

  void end(String id, String status) {
    send("end", id, status);
  }

  /** A test that was given up as late leaves its thread running, so the process ends with it. */
  void fail(String id, Throwable failure, boolean isLate) {
    haltIfOutOfMemory(failure);
    if (isLate || !(failure instanceof AssertionError)) {
      sendFailure(id, isLate ? "late" : "error", failure, "", "", "", "");
      if (isLate) Runtime.getRuntime().halt(0);
      return;
    }
    String words = wordsOf(failure);
    for (String comparison : COMPARISONS) {
      Matcher match = Pattern.compile(comparison).matcher(words);
      if (words.length() < LONGEST_TEXT / 10 && match.find()) {
        fail(id, failure, match.group("expected"), match.group("actual"));
        return;
      }
    }
    sendFailure(id, "failed", failure, "", "", "", "");
  }

  void fail(String id, Throwable failure, String expected, String actual) {
    sendFailure(id, "failed", failure, "expected", "" + expected, "actual", "" + actual);
  }

  /** Ends the process without waiting for threads that the submission left running. */
  void finish() {
    send("done");
    Runtime.getRuntime().halt(0);
  }

  private void sendFailure(String id, String status, Throwable failure, String... sides) {
    String line = "";
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (line.isEmpty() && suiteFile().equals(frame.getFileName())) line += frame.getLineNumber();
    }
    String message = (status.equals("error") ? "uncaught exception " : "") + wordsOf(failure);
    if (status.equals("late")) message = "" + failure.getMessage();
    send("end", id, status, message.trim().replaceAll("\\s+", " "), traceOf(failure), line,
        sides[0], sides[1], sides[2], sides[3]);
  }

  private String suiteFile() {
    return new File(setting("suite").get(0)).getName();
  }

  private static String wordsOf(Throwable failure) {
    if (failure instanceof ExceptionInInitializerError && failure.getCause() != null) {
      return failure.getCause().toString();
    }
    if (!(failure instanceof AssertionError)) return failure.toString();
    return failure.getMessage() == null ? "an assertion failed" : failure.getMessage();
  }

  /** Their folder is the first on the class path. A class in a jar before it takes their place. */
  private static boolean wasCompiledHere(String className) {
    String file = className.replace('.', '/') + ".class";
    if (!String.valueOf(ClassLoader.getSystemResource(file)).startsWith("file:")) return false;
    for (String place : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (new File(place).isDirectory()) return new File(place, file).exists();
    }
    return false;
  }

  /** It has only the frames of the suite and the submission. */
  private static String traceOf(Throwable failure) {
    StringBuilder text = new StringBuilder();
    for (int depth = 0; failure != null && depth < 5; depth++, failure = failure.getCause()) {
      text.append(depth == 0 ? "" : "Caused by: ").append(wordsOf(failure).trim()).append('\n');
      int shown = 0;
      for (StackTraceElement frame : failure.getStackTrace()) {
        String name = frame.getClassName();
        if (name.startsWith("java.") || !wasCompiledHere(name)) continue;
        if (shown++ == MOST_FRAMES) {
          text.append("    ...\n");
          break;
        }
        text.append("    at " + name + "." + frame.getMethodName());
        text.append("(" + frame.getFileName() + ":" + frame.getLineNumber() + ")\n");
      }
    }
    return text.toString();
  }

  private synchronized void send(String kind, String... fields) {
    StringBuilder record = new StringBuilder(secret + "\u001f" + kind);
    // The limit on the heap stands in for a measure of memory.
    for (long number : new long[] {system.getProcessCpuTime(), System.nanoTime(), 0}) {
      record.append('\u001f').append(number / 1000);
    }
    record.append('\u001f').append(sizeOfOutput());
    for (String field : fields) {
      String text = field.substring(0, Math.min(field.length(), LONGEST_TEXT));
      record.append('\u001f').append(text.replace('\u001e', ' ').replace('\u001f', ' '));
    }
    write((record + "\u001e\n").getBytes(StandardCharsets.UTF_8));
  }

  private void write(byte[] bytes) {
    try {
      errors.write(bytes);
    } catch (IOException closed) {
      Runtime.getRuntime().halt(1);
    }
  }

  /** A channel closes its file when an interrupted thread uses it. */
  private long sizeOfOutput() {
    boolean isInterrupted = Thread.interrupted();
    try {
      return output.getChannel().size();
    } catch (IOException closed) {
      return 0;
    } finally {
      if (isInterrupted) Thread.currentThread().interrupt();
    }
  }

  /** Programs often close System.out, along with a writer that they wrapped it in. */
  private static PrintStream unclosable(FileDescriptor stream) throws IOException {
    BufferedOutputStream buffered = new BufferedOutputStream(new FileOutputStream(stream));
    return new PrintStream(buffered, true, "UTF-8") {
      @Override
      public void close() {
        flush();
      }
    };
  }

  private static Map<String, List<String>> readLists(String name) throws IOException {
    Map<String, List<String>> lists = new HashMap<>();
    byte[] content = Files.readAllBytes(Paths.get(".suite", name));
    for (String line : new String(content, StandardCharsets.UTF_8).split("\n")) {
      String[] parts = line.split(" ", 2);
      lists.putIfAbsent(parts[0], new ArrayList<>());
      lists.get(parts[0]).add(parts[1]);
    }
    return lists;
  }
}
