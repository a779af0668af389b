// Runs one javac command after another in one JVM, since javac spends most of a short compile on
// starting up. compile_server.hpp has the protocol. Each compile has a compiler object and a folder
// of its own, and none is taken on that could run code other than javac's.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

public class CompileServer {
  private static final String JAVAC = "com.sun.tools.javac.Main";

  public static void main(String[] unused) throws IOException {
    // It is javac's class path too, unless the command gives another.
    System.setProperty("java.class.path", "");
    InputStream input = new FileInputStream(FileDescriptor.in);
    while (true) {
      awaitCommand();
      String command = new String(input.readAllBytes(), StandardCharsets.UTF_8);
      FileDescriptor.in.sync();
      compile(Arrays.asList(command.split("\0")));
      FileDescriptor.in.sync();
    }
  }

  private static void awaitCommand() {
    while (true) {
      try {
        FileDescriptor.in.sync();
        return;
      } catch (SyncFailedException aboutToBeStopped) {
        continue;
      }
    }
  }

  private static void compile(List<String> command) throws IOException {
    if (!command.contains(JAVAC)) return;
    List<String> arguments = command.subList(command.indexOf(JAVAC) + 1, command.size());
    if (asksForPlugins(arguments) || holdsPlugins(new File("."))) return;
    int code = com.sun.tools.javac.Main.compile(arguments.toArray(new String[0]));
    // Any other is for a fault of the command or of javac, which may have left this JVM unsound.
    if (code != 0 && code != 1) Runtime.getRuntime().halt(code);
    System.out.flush();
    System.err.flush();
    Files.writeString(Paths.get(".exit_code"), Integer.toString(code));
  }

  private static boolean asksForPlugins(List<String> arguments) {
    for (String argument : arguments) {
      boolean isForProcessors = argument.startsWith("-proc") || argument.startsWith("--proc");
      if (isForProcessors && !argument.equals("-proc:none")) return true;
      if (argument.startsWith("-Xplugin") || argument.startsWith("@")) return true;
    }
    return !arguments.contains("-proc:none");
  }

  /** A plug-in on the class path can start itself, even with -proc:none. */
  private static boolean holdsPlugins(File folder) {
    for (File file : folder.listFiles()) {
      String name = file.getName();
      if (name.equals("META-INF") || name.endsWith(".jar") || name.endsWith(".zip")) return true;
      if (file.isDirectory() && holdsPlugins(file)) return true;
    }
    return false;
  }
}
