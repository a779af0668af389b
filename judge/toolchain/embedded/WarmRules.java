// Decides from a program's class files whether it may be served warm.
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Map;

final class WarmRules {
  /** Handlers for these would hide an overflow of the stack or heap, or see WarmCase's exit. */
  private static final String UNCATCHABLE = " Error VirtualMachineError StackOverflowError"
      + " OutOfMemoryError LinkageError NoClassDefFoundError VerifyError ";
  /** Strings that start so name properties and files that describe the process or machine. */
  private static final String[] TELLING_STRINGS = {
      "sun.", "user.timezone", "/proc/", "/sys/", "/etc/", "/dev/"};
  private static final String HASH_TABLES = " HashMap HashSet Hashtable ConcurrentHashMap ";
  private static final String HASHING_METHODS =
      " hash hashCode deepHashCode toSet toMap groupingBy newKeySet newHashMap newHashSet"
      + " toConcurrentMap groupingByConcurrent ";

  private final Map<String, WarmClassFile> files;
  /** It makes threads that are called Thread-0, Thread-1 and so on. */
  boolean numbersThreads;
  private boolean readsThreadNames;
  private boolean hashes;
  /** It has enums, or takes arrays out of a set or a map's keys. */
  private boolean mayHashByIdentity;

  /** `files` must have the superclasses of a class by the time that it is checked. */
  WarmRules(Map<String, WarmClassFile> files) { this.files = files; }

  void check(WarmClassFile file) throws IOException, WarmStart.Declined {
    for (int flags : file.members.values()) declineIf(Modifier.isNative(flags), "native code");
    declineIf(file.members.containsKey("finalize()V"), "a finalizer");
    mayHashByIdentity |= file.superclass.equals("java/lang/Enum");
    for (int index = 1; index < file.constantCount; ++index) checkConstant(file, index);
    for (WarmClassFile.Method method : file.methods) {
      checkHandlers(file, method);
      checkCode(file, method);
    }
    declineIf(numbersThreads && readsThreadNames, "the default names of threads");
    declineIf(hashes && mayHashByIdentity, "hashing, and enums or arrays that it may hash");
  }

  private static void declineIf(boolean isUsed, String what) throws WarmStart.Declined {
    if (isUsed) throw new WarmStart.Declined("it uses " + what);
  }

  private static boolean isAmong(String words, String word) {
    return words.contains(" " + word + " ");
  }

  private static String simpleName(String type) {
    return type.startsWith("java/") ? type.substring(type.lastIndexOf('/') + 1) : "-";
  }

  private void checkConstant(WarmClassFile file, int index) throws IOException, WarmStart.Declined {
    switch (file.tag(index)) {
      case WarmClassFile.STRING:
        for (String start : TELLING_STRINGS) declineIf(file.textOf(index).startsWith(start), start);
        break;
      case WarmClassFile.TEXT:
        String text = file.text(index);
        mayHashByIdentity |= text.contains("Set<[") || text.contains("Map<[");
        break;
      case WarmClassFile.METHOD_HANDLE:
        // Only instructions are redirected.
        WarmClassFile.Reference handled = file.reference(index);
        declineIf(handled.type.contains("java/io/FileDescriptor"), "a descriptor indirectly");
        break;
      case WarmClassFile.FIELD:
      case WarmClassFile.METHOD:
      case WarmClassFile.INTERFACE_METHOD:
        checkReference(file.reference(index));
        break;
      default:
    }
  }

  private void checkReference(WarmClassFile.Reference used) throws WarmStart.Declined {
    String owner = used.owner.startsWith("[") ? "java/lang/Object" : used.owner;
    for (WarmClassFile file; (file = files.get(owner)) != null; owner = file.superclass) {
      if (file.members.containsKey(used.name + used.type)) return;
    }
    String name = used.name;
    String type = simpleName(owner);
    if (!WarmLibrary.allows(owner, name, used.type)) declineIf(true, owner + "." + name);
    declineIf(WarmCase.defineHidden == null && name.endsWith("StackTrace"), "stack traces");
    boolean isNew = name.equals("<init>");
    numbersThreads |= type.equals("Thread") && isNew && !used.type.contains("/String;");
    readsThreadNames |= type.equals("Thread") && name.equals("getName");
    // A switch on strings calls hashCode.
    hashes |= isNew ? isAmong(HASH_TABLES, type)
                    : isAmong(HASHING_METHODS, name) && !type.equals("String");
    mayHashByIdentity |=
        used.type.contains("java/time/DayOfWeek") || used.type.contains("java/time/Month;");
  }

  /**
   * A try with resources has two handlers of Throwable for each addSuppressed, and they rethrow.
   */
  private static void checkHandlers(WarmClassFile file, WarmClassFile.Method method)
      throws IOException, WarmStart.Declined {
    int unexplained = 0;
    for (String caught : method.handlers.values()) {
      declineIf(isAmong(UNCATCHABLE, simpleName(caught)), "a handler of " + caught);
      if (caught.equals("java/lang/Throwable")) ++unexplained;
    }
    if (unexplained == 0) return;
    for (int at : method.instructions) {
      WarmClassFile.Reference call = file.callAt(at);
      if (call != null && call.is("java/lang/Throwable", "addSuppressed")) unexplained -= 2;
    }
    declineIf(unexplained > 0, "a handler of java/lang/Throwable");
  }

  private void checkCode(WarmClassFile file, WarmClassFile.Method method)
      throws IOException, WarmStart.Declined {
    boolean isWalkingSet = false;
    WarmClassFile.Reference before = null;
    for (int at : method.instructions) {
      WarmClassFile.Reference call = file.callAt(at);
      if (call != null && call.name.equals("iterator")) isWalkingSet = call.owner.endsWith("Set");
      if (before != null && file.opcode(at) == WarmClassFile.CHECKCAST) {
        String type = file.textOf(file.operand(at));
        boolean isKey = before.name.equals("getKey") || isWalkingSet && before.name.equals("next");
        mayHashByIdentity |= isKey && (type.startsWith("[") || type.endsWith("/StringBuilder"));
      }
      if (before != null && before.name.equals("currentThread")) {
        // As a string, a thread shows its number.
        declineIf(call == null || !call.owner.equals("java/lang/Thread"), "the thread as a value");
      }
      before = call;
    }
  }
}
