package judgesuite;

import static org.hamcrest.CoreMatchers.is;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import java.util.*;
import java.util.stream.*;
import org.junit.*;
import org.junit.rules.Timeout;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Uses what suites typically use, so that those classes are archived for a quick start. */
@RunWith(Parameterized.class)
public class TypicalJUnit4 {
  @Rule public final Timeout timeout = Timeout.seconds(60);
  @Parameterized.Parameter public int size;
  private final List<Integer> numbers = new LinkedList<>();

  public static void main(String[] arguments) throws Exception {
    List<String> ids = new ArrayList<>();
    for (String name : "passes fails crashes".split(" ")) ids.add("0/0/" + name + "[1]");
    SuiteReport.layOutFor(TypicalJUnit4.class, ids);
    RunJUnit4.main(arguments);
  }

  @Parameterized.Parameters
  public static Object[] sizes() {
    return new Object[] {3};
  }

  @BeforeClass
  public static void beforeClass() {}

  @AfterClass
  public static void afterClass() {}

  @Before
  public void before() {
    IntStream.range(0, size).forEach(numbers::add);
  }

  @After
  public void after() {}

  @Test
  public void passes() {
    assertThat(new Scanner("1").nextInt(), is(1));
    assertArrayEquals(new int[] {0, 1, 2}, numbers.stream().mapToInt(n -> n).sorted().toArray());
    assertThrows(IndexOutOfBoundsException.class, () -> numbers.get(size));
    System.out.printf("%d %.2f%n", 1, 0.5);
  }

  @Test
  public void fails() {
    assertEquals("0 1", numbers.stream().map(String::valueOf).collect(Collectors.joining(" ")));
  }

  @Test(expected = IllegalStateException.class)
  public void crashes() {
    throw new UnsupportedOperationException();
  }
}
