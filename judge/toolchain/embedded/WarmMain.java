// The pattern for a case's main thread. WarmProgram moves it into the package of the program's main
// class, which need not be public, and has it call that class instead of WarmStart. WarmCase then
// defines it as a hidden class, so that stack traces end at the program's main.
import java.lang.invoke.MethodHandles;

final class WarmMain extends Thread {
  static { WarmCase.offer(MethodHandles.lookup(), new WarmMain()); }

  private WarmMain() { super("main"); }

  @Override
  public void run() {
    WarmStart.main(WarmCase.arguments());
  }
}
