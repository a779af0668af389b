package judgesuite;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.ComparisonFailure;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.model.TestTimedOutException;

/** Runs a JUnit 4 or JUnit 3 file, with a listener that reports. */
public final class RunJUnit4 extends RunListener {
  private final SuiteReport report;
  private final Map<Description, String> ids = new HashMap<>();
  private final Map<Description, String> names = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();
  private boolean isInTest;
  private boolean isSkipped;
  private Throwable failure;

  private RunJUnit4(SuiteReport report) {
    this.report = report;
  }

  public static void main(String[] arguments) throws Exception {
    SuiteReport report = new SuiteReport();
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> each : report.classes()) {
      if (Modifier.isPublic(each.getModifiers())) classes.add(each);
    }
    // JUnit then says that the class must be public.
    if (classes.isEmpty()) classes = report.classes();
    RunJUnit4 listener = new RunJUnit4(report);
    Request request = Request.runner(Request.classes(classes.toArray(new Class<?>[0])).getRunner());
    for (Description each : request.getRunner().getDescription().getChildren()) {
      listener.number(each, "", listener.ids.size());
    }
    JUnitCore core = new JUnitCore();
    core.addListener(listener);
    core.run(report.wanted.isEmpty() ? request : request.filterWith(listener.wantedOnly()));
    report.finish();
  }

  /** Parameters are numbered, since their values may be secret, or differ from run to run. */
  private void number(Description node, String parent, int place) {
    String method = node.getMethodName();
    if (node.isTest() && method != null) {
      String name = report.nameOf(node.getClassName(), method.split("[\\[(]")[0]);
      uses.put(name, uses.getOrDefault(name, 0) + 1);
      names.put(node, method.matches("[^\\[(]*") ? name : name + "[" + uses.get(name) + "]");
    }
    ids.put(node, parent + names.getOrDefault(node, String.valueOf(place)));
    List<Description> children = node.getChildren();
    for (int i = 0; i < children.size(); i++) number(children.get(i), ids.get(node) + "/", i);
  }

  private Filter wantedOnly() {
    Set<String> wanted = new HashSet<>(report.wanted);
    return new Filter() {
      @Override
      public boolean shouldRun(Description node) {
        for (Description child : node.getChildren()) {
          if (shouldRun(child)) return true;
        }
        return wanted.contains(ids.get(node)) || isBrokenClass(node);
      }

      @Override
      public String describe() {
        return "the remaining tests";
      }
    };
  }

  /** It stands for the tests of a class that could not be set up, as when its parameters throw. */
  private static boolean isBrokenClass(Description node) {
    return "initializationError".equals(node.getMethodName());
  }

  private String idOf(Description node) {
    String id = ids.getOrDefault(node, "");
    return isBrokenClass(node) ? id.substring(0, Math.max(0, id.lastIndexOf('/'))) : id;
  }

  @Override
  public void testSuiteStarted(Description node) {
    report.setup(idOf(node));
  }

  @Override
  public void testStarted(Description node) {
    isInTest = !isBrokenClass(node);
    isSkipped = false;
    failure = null;
    if (isInTest) report.start(idOf(node), names.getOrDefault(node, "test"), node.getMethodName());
  }

  @Override
  public void testFailure(Failure failed) {
    report.haltIfOutOfMemory(failed.getException());
    if (!isInTest) report.fail(idOf(failed.getDescription()), failed.getException(), false);
    if (failure == null) failure = failed.getException();
  }

  @Override
  public void testAssumptionFailure(Failure failed) {
    if (!isInTest) report.end(idOf(failed.getDescription()), "skipped");
    isSkipped = true;
  }

  @Override
  public void testFinished(Description node) {
    if (!isInTest) return;
    isInTest = false;
    if (failure == null) {
      report.end(idOf(node), isSkipped ? "skipped" : "passed");
    } else if (failure instanceof ComparisonFailure) {
      // Its message abridges the two texts.
      ComparisonFailure texts = (ComparisonFailure) failure;
      report.fail(idOf(node), failure, texts.getExpected(), texts.getActual());
    } else {
      report.fail(idOf(node), failure, failure instanceof TestTimedOutException);
    }
  }
}
