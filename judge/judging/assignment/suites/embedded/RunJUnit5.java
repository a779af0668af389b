package judgesuite;

import java.io.FileInputStream;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.Properties;
import java.util.concurrent.TimeoutException;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;

/** Runs a JUnit 5 file, with a listener that reports. JUnit 4's tests may be among its own. */
public final class RunJUnit5 implements TestExecutionListener {
  private final SuiteReport report;
  private TestPlan plan;

  private RunJUnit5(SuiteReport report) {
    this.report = report;
  }

  public static void main(String[] arguments) throws Exception {
    SuiteReport report = new SuiteReport();
    // Nothing is found by searching the class path, which the submission is on.
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request().enableImplicitConfigurationParameters(false);
    LauncherConfig.Builder config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new org.junit.jupiter.engine.JupiterTestEngine());
    if (mayWantJUnit4(report)) {
      config.addTestEngines(new org.junit.vintage.engine.VintageTestEngine());
    }
    Properties settings = new Properties();
    for (String file : report.setting("teacher")) {
      if (!file.endsWith("junit-platform.properties")) continue;
      try (InputStream stream = new FileInputStream(file)) {
        settings.load(stream);
      }
    }
    settings.setProperty("junit.jupiter.execution.parallel.enabled", "false");
    for (String key : settings.stringPropertyNames()) {
      request.configurationParameter(key, settings.getProperty(key));
    }
    for (String id : report.wanted) request.selectors(DiscoverySelectors.selectUniqueId(id));
    if (report.wanted.isEmpty()) {
      for (Class<?> each : report.classes()) select(each, request);
    }
    LauncherFactory.create(config.build()).execute(request.build(), new RunJUnit5(report));
    report.finish();
  }

  /** Its engine takes a while to start. */
  private static boolean mayWantJUnit4(SuiteReport report) {
    for (String id : report.wanted) {
      if (!id.startsWith("[engine:junit-jupiter]")) return true;
    }
    return report.wanted.isEmpty();
  }

  private static void select(Class<?> outer, LauncherDiscoveryRequestBuilder request) {
    request.selectors(DiscoverySelectors.selectClass(outer));
    for (Class<?> inner : outer.getDeclaredClasses()) {
      if (Modifier.isStatic(inner.getModifiers())) select(inner, request);
    }
  }

  /** Parameters and dynamic tests are numbered, since their display names may be secret. */
  private String nameOf(TestIdentifier test) {
    UniqueId.Segment last = test.getUniqueIdObject().getLastSegment();
    if (last.getValue().startsWith("#")) {
      return nameOf(plan.getParent(test).get()) + "[" + last.getValue().substring(1) + "]";
    }
    TestSource source = test.getSource().orElse(null);
    if (!(source instanceof MethodSource)) return "test";
    MethodSource method = (MethodSource) source;
    return report.nameOf(method.getClassName(), method.getMethodName());
  }

  private static boolean isLate(Throwable failure) {
    return (failure instanceof TimeoutException || failure instanceof AssertionFailedError)
            && String.valueOf(failure.getMessage()).contains(" timed out after ")
        || failure instanceof org.junit.runners.model.TestTimedOutException;
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    if (!node.isTest()) {
      report.setup(node.getUniqueId());
      return;
    }
    String name = nameOf(node);
    String shown = node.getDisplayName();
    boolean saysMore = !shown.endsWith(")") || !name.endsWith(shown.split("\\(")[0]);
    report.start(node.getUniqueId(), name, saysMore ? name + ": " + shown : name);
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    report.end(node.getUniqueId(), "skipped");
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      Throwable failure = result.getThrowable().orElse(new AssertionError());
      AssertionFailedError values =
          failure instanceof AssertionFailedError ? (AssertionFailedError) failure : null;
      if (values != null && values.isExpectedDefined() && values.isActualDefined()) {
        report.fail(node.getUniqueId(), failure, values.getExpected().getStringRepresentation(),
            values.getActual().getStringRepresentation());
      } else {
        report.fail(node.getUniqueId(), failure, isLate(failure));
      }
    } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      report.end(node.getUniqueId(), "skipped");
    } else if (node.isTest()) {
      report.end(node.getUniqueId(), "passed");
    }
  }
}
