// Makes one call, and reports as ending.hpp and value.hpp describe. It has a package to itself, so
// that a student's own List or Character means nothing here.
package judge_calls;

import java.io.*;
import java.lang.reflect.*;
import java.math.*;
import java.util.*;
import java.util.stream.BaseStream;

public abstract class Driver extends Thread {
  public interface Expression {
    Object value() throws Throwable;
  }

  public interface Statement {
    void run() throws Throwable;
  }

  private static final int MOST_NODES = 250_000;
  private static final int MOST_DEPTH = 150;
  private static final int MOST_TEXT = 8 << 20;
  private static final int MOST_FRAMES = 12;

  private static OutputStream report;
  private static final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private static final ArrayList<Object> outer = new ArrayList<>();
  private static int nodes;

  /** Unwinding a larger stack can use up the memory, so that endless recursion would not show. */
  protected Driver(String name) {
    super(null, null, name, 8 << 20);
  }

  protected abstract void call(String name) throws Throwable;

  @Override
  public final void run() {
    // No thread that the call left behind is waited for. A warm JVM outlives a halt only outside
    // of any try.
    Runtime.getRuntime().halt(exitCodeOfCall());
  }

  private int exitCodeOfCall() {
    try {
      make(getName());
      return 0;
    } catch (Throwable failure) {
      distrustWarmStart(failure);
      System.err.println(failure);
      return 1;
    }
  }

  /** Running out of stack or memory may damage a JVM. This has a warm case run again, fresh. */
  private static void distrustWarmStart(Throwable thrown) {
    for (int depth = 0; thrown != null && depth < MOST_DEPTH; thrown = thrown.getCause(), ++depth) {
      if (!(thrown instanceof VirtualMachineError || thrown instanceof VerifyError)) continue;
      try {
        FileDescriptor.err.sync();
      } catch (SyncFailedException alreadyFresh) {
        return;
      }
    }
  }

  private void make(String name) throws IOException {
    setName("main");
    report = new FileOutputStream(".judge_ending");
    PrintStream output = System.out;
    try {
      leaf('S', "setup");
      send();
      call(name);
    } catch (Throwable thrown) {
      distrustWarmStart(thrown);
      pending.reset();
      describe(thrown);
      send();
    }
    report.close();
    System.out.flush();
    output.flush();
  }

  /** The compiler chooses between these two, by whether the call has a value. */
  public static void evaluate(Expression call) throws Throwable {
    begin();
    returned(call.value());
  }

  public static void evaluate(Statement call) throws Throwable {
    begin();
    call.run();
    finished();
  }

  public static void begin() throws IOException {
    leaf('S', "call");
    send();
  }

  public static void returned(Object value) throws IOException {
    open('R', "");
    write(value);
    close();
    send();
  }

  public static void finished() throws IOException {
    open('R', "");
    leaf('v', "");
    close();
    send();
  }

  private static void send() throws IOException {
    pending.writeTo(report);
    pending.reset();
  }

  private static void open(char kind, String text) throws IOException {
    byte[] bytes = text.getBytes("UTF-8");
    boolean fits = bytes.length < 100 || pending.size() + bytes.length <= MOST_TEXT;
    pending.write((fits ? kind + "" + bytes.length + ":" : "!0:").getBytes("UTF-8"));
    if (fits) pending.write(bytes);
  }

  private static void close() {
    pending.write(';');
  }

  private static void leaf(char kind, Object text) throws IOException {
    open(kind, text.toString());
    close();
  }

  private static void write(Object value) throws IOException {
    ++nodes;
    if (value == null) {
      leaf('n', "");
    } else if (value instanceof Boolean) {
      leaf('b', (Boolean) value ? "1" : "0");
    } else if (value instanceof Character) {
      leaf('c', value);
    } else if (value instanceof CharSequence) {
      leaf('s', value);
    } else if (value instanceof Number && isJavas(value.getClass())) {
      number((Number) value);
    } else if (value instanceof Enum) {
      Enum<?> constant = (Enum<?>) value;
      leaf('k', constant.getDeclaringClass().getSimpleName() + "." + constant.name());
    } else {
      for (int up = 1; up <= outer.size(); ++up) {
        if (outer.get(outer.size() - up) != value) continue;
        leaf('^', up);
        return;
      }
      outer.add(value);
      compound(value);
      outer.remove(outer.size() - 1);
    }
  }

  private static void number(Number value) throws IOException {
    String name = value.getClass().getName();
    if (value instanceof BigDecimal && ((BigDecimal) value).stripTrailingZeros().scale() > 0) {
      open('x', Double.toString(value.doubleValue()));
      leaf('s', value);
      close();
    } else if (value instanceof BigDecimal) {
      leaf('i', ((BigDecimal) value).toBigInteger());
    } else {
      leaf(value instanceof Float ? 'f' : name.contains("Double") ? 'r' : 'i', value);
    }
  }

  private static void compound(Object value) throws IOException {
    if (outer.size() > MOST_DEPTH || nodes > MOST_NODES) {
      leaf('!', "");
    } else if (value.getClass().isArray()) {
      ArrayList<Object> items = new ArrayList<>();
      int length = Math.min(Array.getLength(value), MOST_NODES + 1);
      for (int index = 0; index < length; ++index) items.add(Array.get(value, index));
      each('l', items.iterator());
    } else if (value instanceof Map) {
      each('m', ((Map<?, ?>) value).entrySet().iterator());
    } else if (value instanceof Set || value instanceof PriorityQueue) {
      each('e', ((Collection<?>) value).iterator());
    } else if (value instanceof Collection) {
      each(value instanceof List || value instanceof Queue ? 'l' : 'a',
          ((Collection<?>) value).iterator());
    } else if (value instanceof Iterator) {
      each('l', (Iterator<?>) value);
    } else if (value instanceof BaseStream) {
      each('l', ((BaseStream<?, ?>) value).iterator());
    } else if (value instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      each('l', Arrays.asList(entry.getKey(), entry.getValue()).iterator());
    } else if (value instanceof Optional) {
      write(((Optional<?>) value).orElse(null));
    } else if (value instanceof OptionalInt) {
      write(((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null);
    } else if (value instanceof OptionalLong) {
      write(((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null);
    } else if (value instanceof OptionalDouble) {
      write(((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null);
    } else {
      object(value);
    }
  }

  private static void each(char kind, Iterator<?> items) throws IOException {
    open(kind, "");
    while (nodes <= MOST_NODES && items.hasNext()) {
      Object item = items.next();
      if (kind == 'm') {
        entry(((Map.Entry<?, ?>) item).getKey(), ((Map.Entry<?, ?>) item).getValue());
      } else {
        write(item);
      }
    }
    if (nodes > MOST_NODES) leaf('!', "");
    close();
  }

  private static void entry(Object key, Object value) throws IOException {
    open('p', "");
    write(key);
    write(value);
    close();
  }

  /** What any user of the object can see. A part that fails is left out. */
  private static void object(Object value) throws IOException {
    Class<?> type = value.getClass();
    open('o', type.isSynthetic() ? "lambda" : type.getSimpleName());
    Map<String, Object> shown = new TreeMap<>();
    Map<String, Object> hidden = new HashMap<>();
    for (Class<?> each = type; !isJavas(each); each = each.getSuperclass()) {
      readFields(each, value, shown, hidden);
      readGetters(each, value, shown, hidden);
    }
    for (Map.Entry<String, Object> part : shown.entrySet()) entry(part.getKey(), part.getValue());
    if (!shown.keySet().containsAll(hidden.keySet())) leaf('u', "");
    String text = null;
    ArrayList<Object> items = null;
    try {
      if (type.getMethod("toString").getDeclaringClass() != Object.class) text = value.toString();
      if (value instanceof Iterable && !isJavas(type)) {
        ArrayList<Object> found = new ArrayList<>();
        for (Object item : (Iterable<?>) value) {
          if (found.size() > MOST_NODES) break;
          found.add(item);
        }
        items = found;
      }
    } catch (ReflectiveOperationException | RuntimeException | StackOverflowError failure) {
      // The other parts may be enough.
      distrustWarmStart(failure);
    }
    if (text != null) leaf('s', text);
    if (items != null) each('l', items.iterator());
    close();
  }

  private static void readFields(
      Class<?> type, Object value, Map<String, Object> shown, Map<String, Object> hidden) {
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
      boolean isHidden = (field.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) != 0;
      try {
        field.setAccessible(true);
        (isHidden ? hidden : shown).putIfAbsent(field.getName(), field.get(value));
      } catch (ReflectiveOperationException | RuntimeException failure) {
        hidden.put(field.getName(), null);
      }
    }
  }

  /** getSize(), and isFull() or size() beside a field of that name, as a record has. */
  private static void readGetters(
      Class<?> type, Object value, Map<String, Object> shown, Map<String, Object> hidden) {
    for (Method method : type.getDeclaredMethods()) {
      String name = method.getName();
      int start = name.startsWith("get") ? 3 : name.startsWith("is") ? 2 : 0;
      boolean hasPrefix =
          start > 0 && name.length() > start && Character.isUpperCase(name.charAt(start));
      if (hasPrefix && !hidden.containsKey(name)) {
        name = Character.toLowerCase(name.charAt(start)) + name.substring(start + 1);
      }
      if (!(hidden.containsKey(name) || hasPrefix && start == 3) || method.getParameterCount() > 0
          || (method.getModifiers() & (Modifier.PUBLIC | Modifier.STATIC)) != Modifier.PUBLIC
          || method.getReturnType() == void.class) {
        continue;
      }
      try {
        method.setAccessible(true);
        Object part = method.invoke(value);
        // One such as getInverse() would lead on without end.
        boolean leadsOn = type.isInstance(part);
        for (Object stored : hidden.values()) leadsOn &= stored != part;
        if (!leadsOn) shown.putIfAbsent(name, part);
      } catch (ReflectiveOperationException | RuntimeException failure) {
        // The other parts may be enough.
        distrustWarmStart(failure);
      }
    }
  }

  private static boolean isJavas(Class<?> type) {
    return type.getClassLoader() != Driver.class.getClassLoader();
  }

  private static void describe(Throwable thrown) throws IOException {
    boolean isAccident = thrown instanceof NullPointerException
        || thrown instanceof FileNotFoundException
        || thrown instanceof Error && !(thrown instanceof AssertionError);
    StringBuilder trace = new StringBuilder();
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < 4; cause = cause.getCause(), ++depth) {
      trace.append(depth > 0 ? "\nCaused by: " : "").append(cause);
      int frames = 0;
      for (StackTraceElement frame : cause.getStackTrace()) {
        String owner = frame.getClassName();
        if (owner.matches("(java|javax|jdk|sun|judge_calls)\\..*|.*judge_call_.*")) continue;
        if (++frames > MOST_FRAMES) break;
        trace.append("\n\tat ").append(frame);
      }
      if (frames > MOST_FRAMES) trace.append("\n\t... and more");
    }
    open(isAccident ? 'Y' : 'X', thrown.getMessage() == null ? "" : thrown.getMessage());
    leaf('s', trace);
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      leaf('s', type.getName().replace('$', '.'));
    }
    close();
  }
}
