package judgesuite;

import static org.junit.jupiter.api.Assertions.*;

import java.time.Duration;
import java.util.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

/** Uses what suites typically use, so that those classes are archived for a quick start. */
@DisplayName("A typical suite")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TypicalJUnit5 {
  private final List<Integer> numbers = new LinkedList<>();

  public static void main(String[] arguments) throws Exception {
    String suite = "[engine:junit-jupiter]/[class:judgesuite.TypicalJUnit5]";
    SuiteReport.layOutFor(TypicalJUnit5.class,
        List.of(suite + "/[method:passes()]", suite + "/[nested-class:Inner]/[method:isNested()]",
            suite + "/[test-template:hasParameters(int)]/[test-template-invocation:#1]", suite));
    RunJUnit5.main(arguments);
  }

  @BeforeAll
  static void beforeAll() {}

  @AfterAll
  static void afterAll() {}

  @BeforeEach
  void beforeEach() {
    IntStream.range(0, 3).forEach(numbers::add);
  }

  @AfterEach
  void afterEach() {}

  @Test
  @Order(1)
  @Tag("typical")
  @DisplayName("It passes")
  void passes() {
    assertAll(() -> assertTrue(true), () -> assertFalse(false), () -> assertNull(null));
    assertNotNull(numbers);
    assertSame(numbers, numbers);
    assertNotEquals(2, new Scanner("1").nextInt());
    assertEquals(0.5, 0.5, 1e-9);
    assertIterableEquals(List.of(0, 1, 2), numbers);
    assertArrayEquals(new int[] {0, 1, 2}, numbers.stream().mapToInt(n -> n).sorted().toArray());
    assertThrows(IndexOutOfBoundsException.class, () -> numbers.get(3));
    assertDoesNotThrow(() -> System.out.printf("%d %.2f%n", 1, 0.5));
  }

  @Test
  void fails() {
    assertEquals("0 1", numbers.stream().map(String::valueOf).collect(Collectors.joining(" ")));
  }

  @Test
  void failsWithoutValues() {
    assertTrue(numbers.isEmpty(), "it is not empty");
  }

  @Test
  void crashes() {
    throw new UnsupportedOperationException();
  }

  @Test
  @Timeout(60)
  void isTimed() {
    assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {});
  }

  @Test
  @Disabled
  void isDisabled() {}

  @RepeatedTest(1)
  void isRepeated() {}

  @ParameterizedTest
  @ValueSource(ints = 1)
  @CsvSource("2")
  @MethodSource("arguments")
  void hasParameters(int number) {}

  static Stream<Arguments> arguments() {
    return Stream.of(Arguments.of(3));
  }

  @TestFactory
  Stream<DynamicTest> makesTests() {
    return Stream.of(DynamicTest.dynamicTest("made", () -> {}));
  }

  @Nested
  class Inner {
    @Test
    void isNested() {}
  }
}
