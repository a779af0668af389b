// Reads a class file (chapter 4 of the JVM specification), and edits it in ways that move no code.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;

final class WarmClassFile {
  /** Tags of constants. */
  static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, FIELD = 9, METHOD = 10,
                   INTERFACE_METHOD = 11, NAME_AND_TYPE = 12, METHOD_HANDLE = 15;
  /** Opcodes. */
  static final int IINC = 132, TABLESWITCH = 170, LOOKUPSWITCH = 171, IRETURN = 172,
                   INVOKEVIRTUAL = 182, INVOKESPECIAL = 183, INVOKESTATIC = 184,
                   INVOKEINTERFACE = 185, NEW = 187, CHECKCAST = 192, WIDE = 196;

  /** By tag, and without it. A text is longer by its own length. */
  private static final String CONSTANT_SIZES = "020448822444400324422";
  /** By opcode, 50 to a row. Those that vary have 0. */
  private static final String INSTRUCTION_SIZES =
      "11111111111111112323322222111111111111111111111111"
      + "11112222211111111111111111111111111111111111111111"
      + "11111111111111111111111111111111311111111111111111"
      + "11133333333333333332001111113333333553231133110433"
      + "55";

  static final class Method {
    String name;
    /** Where each instruction starts in the file. */
    final ArrayList<Integer> instructions = new ArrayList<>();
    /** What handlers catch, by their place and its constant. For a finally block it is empty. */
    final HashMap<Integer, String> handlers = new HashMap<>();
  }

  /** A field or method that the class uses. */
  static final class Reference {
    String owner;
    String name;
    String type;

    boolean is(String owner, String name) {
      return this.name.equals(name) && this.owner.equals(owner);
    }
  }

  final String name;
  final String superclass;
  final int flags;
  final int constantCount;
  /** The flags of its fields and methods, by name and type, as in "hashCode()I". */
  final HashMap<String, Integer> members = new HashMap<>();
  final ArrayList<Method> methods = new ArrayList<>();

  private final byte[] bytes;
  private final int[] constants;
  private final Object[] decoded;
  private final int constantsEnd;
  private final int methodsStart;
  private final int methodsEnd;
  private final ByteArrayOutputStream newConstants = new ByteArrayOutputStream();
  private final ByteArrayOutputStream newMethods = new ByteArrayOutputStream();

  WarmClassFile(byte[] bytes) throws IOException {
    this.bytes = bytes;
    constantCount = u2(8);
    constants = new int[constantCount];
    decoded = new Object[constantCount];
    int at = 10;
    for (int index = 1; index < constantCount; ++index) {
      int tag = bytes[at];
      constants[index] = at;
      at += 1 + CONSTANT_SIZES.charAt(tag) - '0' + (tag == TEXT ? u2(at + 1) : 0);
      if (tag == LONG || tag == DOUBLE) ++index;
    }
    constantsEnd = at;
    flags = u2(at);
    name = textOf(u2(at + 2));
    superclass = textOf(u2(at + 4));
    methodsStart = readMembers(at + 8 + 2 * u2(at + 6));
    methodsEnd = readMembers(methodsStart);
  }

  /** Returns where they end. */
  private int readMembers(int at) throws IOException {
    int count = u2(at);
    for (at += 2; count > 0; --count) {
      String member = text(u2(at + 2));
      members.put(member + text(u2(at + 4)), u2(at));
      int attributes = u2(at + 6);
      for (at += 8; attributes > 0; --attributes, at += 6 + u4(at + 2)) {
        if (text(u2(at)).equals("Code")) readCode(member, at + 14, at + 14 + u4(at + 10));
      }
    }
    return at;
  }

  private void readCode(String member, int start, int end) throws IOException {
    Method method = new Method();
    method.name = member;
    for (int at = start; at < end; at = nextInstruction(start, at)) method.instructions.add(at);
    for (int row = 0, at = end + 2; row < u2(end); ++row, at += 8) {
      method.handlers.put(u4(at + 4), u2(at + 6) == 0 ? "" : textOf(u2(at + 6)));
    }
    methods.add(method);
  }

  private int nextInstruction(int start, int at) {
    int table = at + 4 - (at - start) % 4;
    switch (opcode(at)) {
      case TABLESWITCH:
        return table + 12 + 4 * (u4(table + 8) - u4(table + 4) + 1);
      case LOOKUPSWITCH:
        return table + 8 + 8 * u4(table + 4);
      case WIDE:
        return at + (opcode(at + 1) == IINC ? 6 : 4);
      default:
        return at + INSTRUCTION_SIZES.charAt(opcode(at)) - '0';
    }
  }

  private int u2(int at) { return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff; }

  private int u4(int at) { return u2(at) << 16 | u2(at + 2); }

  int opcode(int at) { return bytes[at] & 0xff; }

  /** The constant that the instruction names. */
  int operand(int at) { return u2(at + 1); }

  /** What the instruction calls, or null. */
  Reference callAt(int at) throws IOException {
    boolean isCall = opcode(at) >= INVOKEVIRTUAL && opcode(at) <= INVOKEINTERFACE;
    return isCall ? reference(operand(at)) : null;
  }

  int tag(int index) { return constants[index] == 0 ? 0 : bytes[constants[index]]; }

  String text(int index) throws IOException {
    if (decoded[index] == null) {
      int at = constants[index] + 1;
      decoded[index] =
          new DataInputStream(new ByteArrayInputStream(bytes, at, 2 + u2(at))).readUTF();
    }
    return (String) decoded[index];
  }

  /** Of a class or a string. */
  String textOf(int index) throws IOException { return text(u2(constants[index] + 1)); }

  /** Also of a method handle. */
  Reference reference(int index) throws IOException {
    if (tag(index) == METHOD_HANDLE) return reference(u2(constants[index] + 2));
    if (decoded[index] == null) {
      int nameAndType = constants[u2(constants[index] + 3)];
      Reference reference = new Reference();
      reference.owner = textOf(u2(constants[index] + 1));
      reference.name = text(u2(nameAndType + 1));
      reference.type = text(u2(nameAndType + 3));
      decoded[index] = reference;
    }
    return (Reference) decoded[index];
  }

  private void put(int at, int value) {
    if (value > 0xffff) throw new IllegalStateException(name + " is too large to edit");
    bytes[at] = (byte) (value >> 8);
    bytes[at + 1] = (byte) value;
  }

  private static void write(ByteArrayOutputStream out, int... pairs) {
    for (int pair : pairs) {
      out.write(pair >> 8);
      out.write(pair);
    }
  }

  private int addConstant(int tag, int... parts) {
    newConstants.write(tag);
    write(newConstants, parts);
    put(8, u2(8) + 1);
    return u2(8) - 1;
  }

  private int addText(String text) throws IOException {
    int index = addConstant(TEXT);
    new DataOutputStream(newConstants).writeUTF(text);
    return index;
  }

  int addClass(String type) throws IOException { return addConstant(CLASS, addText(type)); }

  int addMethodReference(String owner, String method, String type) throws IOException {
    return addConstant(
        METHOD, addClass(owner), addConstant(NAME_AND_TYPE, addText(method), addText(type)));
  }

  /** Both instructions must be three bytes long. */
  void replaceInstruction(int at, int opcode, int operand) {
    bytes[at] = (byte) opcode;
    put(at + 1, operand);
  }

  void renameClass(String from, String to) throws IOException {
    for (int index = 1; index < constantCount; ++index) {
      boolean isUnedited = tag(index) == CLASS && u2(constants[index] + 1) < constantCount;
      if (isUnedited && textOf(index).equals(from)) put(constants[index] + 1, addText(to));
    }
  }

  /** Adds a public hashCode() that returns what the static method `called` does. */
  void addHashCode(int called) throws IOException {
    int publicSynthetic = 0x1001;
    write(newMethods, publicSynthetic, addText("hashCode"), addText("()I"), 1);
    // The attribute's name and length, the sizes of the stack and the locals, the code's length.
    write(newMethods, addText("Code"), 0, 16, 1, 1, 0, 4);
    newMethods.write(INVOKESTATIC);
    write(newMethods, called);
    newMethods.write(IRETURN);
    write(newMethods, 0, 0);
    put(methodsStart, u2(methodsStart) + 1);
  }

  byte[] edited() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, constantsEnd);
    newConstants.writeTo(out);
    out.write(bytes, constantsEnd, methodsEnd - constantsEnd);
    newMethods.writeTo(out);
    out.write(bytes, methodsEnd, bytes.length - methodsEnd);
    return out.toByteArray();
  }
}
