// One case: a class loader, so that static fields start anew, and the threads that run in it. The
// public methods are for the classes that WarmProgram has edited.
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Method;

public final class WarmCase extends ClassLoader implements Thread.UncaughtExceptionHandler {
  /** Ends the thread that called exit(0). It is thrown only where nothing would catch it. */
  private static final class Exit extends Error {
    Exit() { super(null, null, false, false); }
  }

  private static final int MOST_CAUSES = 100;
  private static final int MAIN_ENDS_WITHIN_MILLISECONDS = 20;

  /** Lookup.defineHiddenClass, or null before JDK 15. */
  static final Method defineHidden = findDefineHidden();
  private static final Thread server = Thread.currentThread();
  private static WarmCase current;
  /** A fresh JVM would be gone by now, so nothing that other threads still do may show. */
  static volatile boolean isExiting;

  private final WarmProgram program;
  private final String[] arguments;
  private MethodHandles.Lookup lookup;
  private Thread main;
  private volatile int exitCode;

  WarmCase(WarmProgram program, String[] arguments) throws ReflectiveOperationException {
    super(getPlatformClassLoader());
    this.program = program;
    this.arguments = arguments;
    current = this;
    isExiting = false;
    Class.forName(define(program.mainThread).getName(), true, this);
    if (defineHidden != null) {
      Object options = Array.newInstance(defineHidden.getParameterTypes()[2].getComponentType(), 0);
      defineHidden.invoke(lookup, program.mainThread, true, options);
    }
    main.setContextClassLoader(this);
  }

  private static Method findDefineHidden() {
    for (Method method : MethodHandles.Lookup.class.getMethods()) {
      if (method.getName().equals("defineHiddenClass")) return method;
    }
    return null;
  }

  /** Returns if the program ended with code 0 and left no thread behind. Else ends the process. */
  void run() throws InterruptedException {
    WarmStreams.open();
    Thread.setDefaultUncaughtExceptionHandler(this);
    main.start();
    main.join();
    for (Thread other; (other = otherThread(false)) != null;) other.join();
    if (exitCode != 0 || otherThread(true) != null) endProcess(exitCode);
    WarmStreams.finish();
    Thread.setDefaultUncaughtExceptionHandler(null);
    current = null;
  }

  /** A living thread of the program other than the caller, or null. */
  private static Thread otherThread(boolean mayBeDaemon) {
    Thread[] threads = new Thread[2];
    int count;
    do {
      threads = new Thread[threads.length * 4];
      count = server.getThreadGroup().enumerate(threads);
    } while (count == threads.length);
    for (int index = 0; index < count; ++index) {
      Thread thread = threads[index];
      if (thread == server || thread == Thread.currentThread()) continue;
      if (mayBeDaemon || !thread.isDaemon()) return thread;
    }
    return null;
  }

  private static void endProcess(int code) {
    WarmStreams.finish();
    Runtime.getRuntime().halt(code);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve) {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) return loaded;
    try {
      Class<?> shared = program.sharedClass(name);
      return shared != null ? shared : define(program.editedClass(name));
    } catch (Exception | LinkageError failure) {
      WarmStart.unsure();
      return null;
    }
  }

  private Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    if (thrown instanceof Exit) return;
    // Such names count on from those of earlier cases.
    if (program.rules.numbersThreads && thread.getName().startsWith("Thread-")) WarmStart.unsure();
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MOST_CAUSES; cause = cause.getCause(), ++depth) {
      if (cause instanceof VirtualMachineError
          || cause instanceof LinkageError && !(cause instanceof ExceptionInInitializerError)) {
        WarmStart.unsure();
      }
    }
    if (thread == main) exitCode = 1;
    // Without hidden classes, the trace has a frame of ours.
    if (defineHidden == null) WarmStart.unsure();
    System.err.print("Exception in thread \"" + thread.getName() + "\" ");
    thrown.printStackTrace();
  }

  public static void offer(MethodHandles.Lookup lookup, Thread main) {
    current.lookup = lookup;
    current.main = main;
  }

  public static String[] arguments() { return current.arguments; }

  /** Stands for Object.hashCode, whose values depend on all that the JVM has done before. */
  public static int identityHashCode() {
    WarmStart.unsure();
    return 0;
  }

  /** Stands for Runtime.exit and Runtime.halt. With no shutdown hooks they are the same. */
  public static void exit(Runtime runtime, int code) {
    if (runtime == null) WarmStart.unsure();
    exit(code);
  }

  /** Stands for System.exit. To end the process is always right, but costs the next case a JVM. */
  public static void exit(int code) {
    if (isExiting) WarmStart.unsure();
    isExiting = true;
    if (code != 0 || !current.canUnwindUnseen() || !current.isLastThread()) endProcess(code);
    current.exitCode = 0;
    throw new Exit();
  }

  private boolean canUnwindUnseen() {
    StackTraceElement[] frames = new Throwable().getStackTrace();
    for (StackTraceElement frame : frames) {
      String owner = frame.getClassName();
      boolean isKnown = owner.equals("WarmCase") || owner.equals("java.lang.Thread")
          || owner.endsWith("WarmMain") || program.letsErrorsPass(owner, frame.getMethodName());
      if (!isKnown) return false;
    }
    // A trace that was cut off does not grow with one more call.
    return framesFromHere() == frames.length + 1;
  }

  private static int framesFromHere() { return new Throwable().getStackTrace().length; }

  /** A main that only starts another thread may not have been given its turn to end yet. */
  private boolean isLastThread() {
    try {
      if (main != Thread.currentThread() && main.getState() == Thread.State.RUNNABLE) {
        main.join(MAIN_ENDS_WITHIN_MILLISECONDS);
      }
      return otherThread(true) == null;
    } catch (InterruptedException interrupted) {
      return false;
    }
  }
}
