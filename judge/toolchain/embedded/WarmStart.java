// Serves the cases of one program from one JVM: java WarmStart CLASS_PATH MAIN_CLASS. It speaks to
// the launcher through fsync, as warm_server.hpp describes.
//
// A case must see what a fresh JVM would show it. WarmRules declines a program that could tell the
// two apart or leave something behind, WarmCase gives each case its own classes, thread and
// streams, and whatever shows only at run time calls unsure().
//
// These classes avoid lambdas, streams and regular expressions, which are slow to start.
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Locale;

public final class WarmStart {
  /** The program needs a fresh JVM. The message says why. */
  static final class Declined extends Exception {
    Declined(String reason) { super(reason); }
  }

  /** What earlier cases leave on the heap adds to the memory that is reported for later ones. */
  private static final long MOST_GARBAGE = 32 << 20;

  private static final FileInputStream argumentFile = new FileInputStream(FileDescriptor.in);

  public static void main(String[] words) {
    WarmProgram program;
    try {
      requireUtf8();
      program = new WarmProgram(words[0], words[1]);
    } catch (Declined | IOException reason) {
      System.err.println(reason.getMessage());
      System.exit(1);
      return;
    }
    System.setProperty("java.class.path", words[0]);
    try {
      serve(program);
    } catch (Throwable failure) {
      unsure();
    }
  }

  private static void serve(WarmProgram program) throws Exception {
    Locale locale = Locale.getDefault();
    Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    Locale format = Locale.getDefault(Locale.Category.FORMAT);
    Runtime runtime = Runtime.getRuntime();
    FileDescriptor.in.sync();
    while (true) {
      WarmCase next = new WarmCase(program, readArguments());
      FileDescriptor.in.sync();
      next.run();
      next = null;
      Locale.setDefault(locale);
      Locale.setDefault(Locale.Category.DISPLAY, display);
      Locale.setDefault(Locale.Category.FORMAT, format);
      // Only a full collection frees the case's static fields.
      long used = runtime.totalMemory() - runtime.freeMemory();
      if (used > Math.min(runtime.maxMemory() / 8, MOST_GARBAGE)) System.gc();
      FileDescriptor.in.sync();
      awaitNextCase();
    }
  }

  private static void awaitNextCase() {
    while (true) {
      try {
        FileDescriptor.in.sync();
        return;
      } catch (SyncFailedException tooEarly) {
        // The launcher has yet to stop this process.
      }
    }
  }

  /** Has the case run again in a fresh JVM. Does not return. */
  static void unsure() {
    try {
      FileDescriptor.err.sync();
    } catch (IOException noLauncher) {
      // There is nobody else to tell.
    }
    Runtime.getRuntime().halt(1);
  }

  /** Which of these the standard streams use depends on the JDK, and on their being a terminal. */
  private static void requireUtf8() throws Declined {
    String usual = Charset.defaultCharset().name();
    for (String kind : new String[] {
             "file", "native", "stdout", "stderr", "sun.jnu", "sun.stdout", "sun.stderr"}) {
      if (!System.getProperty(kind + ".encoding", usual).equals("UTF-8")) {
        throw new Declined(kind + ".encoding is not UTF-8");
      }
    }
  }

  private static String[] readArguments() throws IOException {
    ArrayList<String> arguments = new ArrayList<>();
    ByteArrayOutputStream argument = new ByteArrayOutputStream();
    byte[] block = new byte[512];
    for (int count; (count = argumentFile.read(block)) > 0;) {
      for (int index = 0; index < count; ++index) {
        if (block[index] != 0) {
          argument.write(block[index]);
          continue;
        }
        arguments.add(argument.toString(StandardCharsets.UTF_8));
        argument.reset();
      }
    }
    return arguments.toArray(new String[0]);
  }
}
