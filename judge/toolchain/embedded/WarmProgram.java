// The classes that a program's main class leads to. Each is read once, checked by WarmRules, and
// edited to use WarmCase and WarmStreams where it would otherwise spoil the server.
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

final class WarmProgram {
  /** The driver of calls is written for a warm start, so the rules are not for it. */
  private static final String CALL_DRIVER = "judge_calls/Driver";
  /** The JVM would take a class of these packages from the JDK, if it is there too. */
  private static final String[] RESERVED = {
      "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/", "org/ietf/", "netscape/"};

  private final String[] classPath;
  private final HashMap<String, JarFile> jars = new HashMap<>();
  private final HashMap<String, WarmClassFile> files = new HashMap<>();
  /** These go by names with dots. */
  private final HashMap<String, byte[]> edited = new HashMap<>();
  private final HashMap<String, Class<?>> shared = new HashMap<>();
  private final HashSet<String> methodsCatchingErrors = new HashSet<>();

  final WarmRules rules = new WarmRules(files);
  /** WarmMain, edited to start this program. */
  final byte[] mainThread;

  WarmProgram(String classPath, String mainClass) throws IOException, WarmStart.Declined {
    this.classPath = classPath.split(":", -1);
    for (Class<?> type :
        new Class<?>[] {WarmCase.class, WarmStreams.In.class, WarmStreams.Out.class}) {
      shared.put(type.getName(), type);
    }
    String main = mainClass.replace('.', '/');
    add(main);
    WarmClassFile file = files.get(main);
    int flags = file.members.getOrDefault("main([Ljava/lang/String;)V", 0);
    if (!Modifier.isPublic(flags) || !Modifier.isStatic(flags)
        || Modifier.isInterface(file.flags)) {
      throw new WarmStart.Declined(main + " is not a class with the usual main");
    }
    WarmClassFile thread = new WarmClassFile(
        readFile(new File(System.getProperty("java.class.path"), "WarmMain.class")));
    thread.renameClass("WarmMain", main.substring(0, main.lastIndexOf('/') + 1) + "WarmMain");
    thread.renameClass("WarmStart", main);
    mainThread = thread.edited();
  }

  /** A class of the JDK or of the server, which all cases have in common, or else null. */
  synchronized Class<?> sharedClass(String name) throws ClassNotFoundException {
    Class<?> type = shared.get(name);
    // Reflection may generate code that uses the JDK's internal classes.
    if (type == null && (name.startsWith("java.") || name.startsWith("jdk.internal."))) {
      type = Class.forName(name, false, ClassLoader.getPlatformClassLoader());
      shared.put(name, type);
    }
    return type;
  }

  /** One that is named only as the type of a field or a parameter has not been read yet. */
  synchronized byte[] editedClass(String name) throws IOException, WarmStart.Declined {
    if (!edited.containsKey(name)) add(name.replace('.', '/'));
    return edited.get(name);
  }

  /** Whether this is a method of the program in which no handler would see an Error of ours. */
  synchronized boolean letsErrorsPass(String owner, String method) {
    return edited.containsKey(owner) && !methodsCatchingErrors.contains(owner + "." + method);
  }

  private void add(String name) throws IOException, WarmStart.Declined {
    ArrayList<WarmClassFile> found = new ArrayList<>();
    found.add(read(name));
    for (int next = 0; next < found.size(); ++next) {
      WarmClassFile file = found.get(next);
      for (int index = 1; index < file.constantCount; ++index) {
        if (file.tag(index) != WarmClassFile.CLASS) continue;
        String used = file.textOf(index);
        if (used.startsWith("[") || used.startsWith("java/") || files.containsKey(used)) continue;
        found.add(read(used));
      }
    }
    for (WarmClassFile file : found) {
      if (!file.name.equals(CALL_DRIVER)) rules.check(file);
    }
    for (WarmClassFile file : found) edit(file);
  }

  private WarmClassFile read(String name) throws IOException, WarmStart.Declined {
    boolean isReserved = shared.containsKey(name) || name.endsWith("WarmMain");
    for (String prefix : RESERVED) isReserved |= name.startsWith(prefix);
    for (int index = 0; index < classPath.length && !isReserved; ++index) {
      byte[] bytes = readFrom(classPath[index], name + ".class");
      if (bytes == null) continue;
      WarmClassFile file = new WarmClassFile(bytes);
      if (!file.name.equals(name)) break;
      files.put(name, file);
      return file;
    }
    throw new WarmStart.Declined("it uses " + name);
  }

  /** Null if that part of the class path has no such file. */
  private byte[] readFrom(String place, String name) throws IOException, WarmStart.Declined {
    if (!new File(place).isFile()) {
      File file = new File(place.isEmpty() ? "." : place, name);
      return file.isFile() ? readFile(file) : null;
    }
    JarFile jar = jars.get(place);
    if (jar == null) {
      jar = new JarFile(new File(place), true, JarFile.OPEN_READ, Runtime.version());
      Manifest manifest = jar.getManifest();
      if (manifest != null && manifest.getMainAttributes().getValue("Class-Path") != null) {
        throw new WarmStart.Declined(place + " adds to the class path");
      }
      jars.put(place, jar);
    }
    ZipEntry entry = jar.getEntry(name);
    if (entry == null) return null;
    try (InputStream in = jar.getInputStream(entry)) {
      return in.readAllBytes();
    }
  }

  private static byte[] readFile(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      return in.readAllBytes();
    }
  }

  private void edit(WarmClassFile file) throws IOException, WarmStart.Declined {
    String name = file.name.replace('/', '.');
    for (WarmClassFile.Method method : file.methods) {
      if (method.handlers.containsValue("")
          || method.handlers.containsValue("java/lang/Throwable")) {
        methodsCatchingErrors.add(name + "." + method.name);
      }
      redirectCalls(file, method);
    }
    // The driver is a thread, which some JDKs hash for their own purposes.
    if (!file.name.equals(CALL_DRIVER) && inheritsIdentityHashCode(file)) {
      file.addHashCode(file.addMethodReference("WarmCase", "identityHashCode", "()I"));
    }
    edited.put(name, file.edited());
  }

  private static void redirectCalls(WarmClassFile file, WarmClassFile.Method method)
      throws IOException, WarmStart.Declined {
    // The new instructions of streams whose constructor is yet to be called, innermost first.
    ArrayDeque<Integer> unmade = new ArrayDeque<>();
    for (int at : method.instructions) {
      if (file.opcode(at) == WarmClassFile.NEW && standIn(file.textOf(file.operand(at))) != null) {
        unmade.push(at);
      }
      WarmClassFile.Reference call = file.callAt(at);
      if (call == null) continue;
      boolean isRuntimes =
          call.is("java/lang/Runtime", "exit") || call.is("java/lang/Runtime", "halt");
      if (isRuntimes || call.is("java/lang/System", "exit")) {
        String type = isRuntimes ? "(Ljava/lang/Runtime;I)V" : "(I)V";
        file.replaceInstruction(
            at, WarmClassFile.INVOKESTATIC, file.addMethodReference("WarmCase", "exit", type));
      } else if (call.name.equals("<init>") && standIn(call.owner) != null) {
        Integer made = unmade.poll();
        if (!call.type.contains("FileDescriptor") && !file.name.equals(CALL_DRIVER)) continue;
        if (made == null) throw new WarmStart.Declined(file.name + " extends a standard stream");
        file.replaceInstruction(made, WarmClassFile.NEW, file.addClass(standIn(call.owner)));
        file.replaceInstruction(at, WarmClassFile.INVOKESPECIAL,
            file.addMethodReference(standIn(call.owner), call.name, call.type));
      }
    }
  }

  private static String standIn(String type) {
    if (type.equals("java/io/FileInputStream")) return "WarmStreams$In";
    return type.equals("java/io/FileOutputStream") ? "WarmStreams$Out" : null;
  }

  /** Straight from the JDK. An enum's is final, and is left to the rules. */
  private boolean inheritsIdentityHashCode(WarmClassFile file) throws WarmStart.Declined {
    if (Modifier.isInterface(file.flags) || file.members.containsKey("hashCode()I")
        || files.containsKey(file.superclass)) {
      return false;
    }
    try {
      Class<?> parent = sharedClass(file.superclass.replace('/', '.'));
      return parent.getMethod("hashCode").getDeclaringClass() == Object.class;
    } catch (ReflectiveOperationException missing) {
      throw new WarmStart.Declined("it uses " + file.superclass);
    }
  }
}
