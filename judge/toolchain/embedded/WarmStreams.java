// The standard streams of a case. Closing one only marks it closed, because Java could never use
// the descriptor again. An exception from here would show our frames, so the case is unsure
// instead.
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;

public final class WarmStreams {
  /** As in the JDK's own System.out. */
  private static final int BUFFER_SIZE = 128;

  private static final HashSet<FileDescriptor> closed = new HashSet<>();
  private static final In in = new In(FileDescriptor.in);
  private static final Out[] outs = {new Out(FileDescriptor.out), new Out(FileDescriptor.err)};
  private static final Buffer[] buffers = new Buffer[outs.length];

  static void open() {
    closed.clear();
    System.setIn(new BufferedInputStream(in));
    System.setOut(printStream(0));
    System.setErr(printStream(1));
  }

  private static PrintStream printStream(int index) {
    outs[index].hashDigits = -1;
    outs[index].threadLetters = 0;
    buffers[index] = new Buffer(outs[index]);
    return new PrintStream(buffers[index], true, StandardCharsets.UTF_8);
  }

  /** How much of an unflushed System.out.write(int) is lost depends on the JDK's buffer. */
  static void finish() {
    for (Buffer buffer : buffers) {
      if (!buffer.isEmpty()) WarmStart.unsure();
    }
  }

  private static void requireOpen(FileDescriptor descriptor) {
    synchronized (closed) {
      if (closed.contains(descriptor)) WarmStart.unsure();
    }
  }

  private static void markClosed(FileDescriptor descriptor) {
    synchronized (closed) { closed.add(descriptor); }
  }

  private static final class Buffer extends BufferedOutputStream {
    Buffer(Out out) { super(out, BUFFER_SIZE); }

    boolean isEmpty() { return count == 0; }
  }

  /** Also stands for the program's own new FileInputStream(FileDescriptor.in). */
  public static final class In extends FileInputStream {
    private final FileDescriptor descriptor;

    public In(FileDescriptor descriptor) {
      super(descriptor);
      if (descriptor != FileDescriptor.in) WarmStart.unsure();
      this.descriptor = descriptor;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes) {
      return read(bytes, 0, bytes == null ? 0 : bytes.length);
    }

    @Override
    public int read(byte[] bytes, int start, int length) {
      requireOpen(descriptor);
      try {
        return super.read(bytes, start, length);
      } catch (IOException | RuntimeException failure) {
        WarmStart.unsure();
        return -1;
      }
    }

    @Override
    public int available() throws IOException {
      requireOpen(descriptor);
      return super.available();
    }

    @Override
    public long skip(long count) {
      requireOpen(descriptor);
      try {
        return super.skip(count);
      } catch (IOException failure) {
        WarmStart.unsure();
        return 0;
      }
    }

    @Override
    public void close() {
      markClosed(descriptor);
    }
  }

  /**
   * Also stands for the program's own new FileOutputStream(FileDescriptor.out), and for the report
   * of a call. It looks for identity hash codes, as in [I@1b6d3586 or a ClassCastException's text,
   * and for threads, whose numbers count on from those of earlier cases.
   */
  public static final class Out extends FileOutputStream {
    private static final int FEWEST_HASH_DIGITS = 5;
    private static final String THREAD = "Thread[";

    /** Null for a file. */
    private final FileDescriptor descriptor;
    /** How many hexadecimal digits have followed an @, or -1. */
    private int hashDigits = -1;
    /** How much of THREAD has just been written. */
    private int threadLetters;

    public Out(FileDescriptor descriptor) {
      super(descriptor);
      if (descriptor == FileDescriptor.in) WarmStart.unsure();
      this.descriptor = descriptor;
    }

    public Out(String file) throws FileNotFoundException {
      super(file);
      descriptor = null;
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes) {
      write(bytes, 0, bytes == null ? 0 : bytes.length);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      requireOpen(descriptor);
      if (WarmCase.isExiting) WarmStart.unsure();
      try {
        lookForNumbers(bytes, start, start + length);
        super.write(bytes, start, length);
      } catch (IOException | RuntimeException failure) {
        WarmStart.unsure();
      }
    }

    private void lookForNumbers(byte[] bytes, int start, int end) {
      for (int index = start; index < end; ++index) {
        byte next = bytes[index];
        if (next != THREAD.charAt(threadLetters)) threadLetters = 0;
        if (next == THREAD.charAt(threadLetters)) ++threadLetters;
        if (threadLetters == THREAD.length()) WarmStart.unsure();
        if (next == '@') {
          hashDigits = 0;
        } else if (hashDigits >= 0) {
          boolean isDigit = next >= '0' && next <= '9' || next >= 'a' && next <= 'f';
          hashDigits = isDigit ? hashDigits + 1 : -1;
          if (hashDigits == FEWEST_HASH_DIGITS) WarmStart.unsure();
        }
      }
    }

    @Override
    public void close() throws IOException {
      if (descriptor == null) {
        super.close();
      } else {
        markClosed(descriptor);
      }
    }
  }
}
