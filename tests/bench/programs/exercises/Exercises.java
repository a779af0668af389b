// A first course's exercises.
import java.util.Arrays;
import java.util.HashSet;

public class Exercises {
  static final int EDITION = 0;

  public static int divisor(int first, int second) {
    return second == 0 ? first : divisor(second, first % second);
  }

  public static int digits(int number) {
    int sum = 0;
    for (char digit : Integer.toString(number).toCharArray()) sum += digit - '0';
    return sum;
  }

  public static int primes(int limit) {
    boolean[] crossed = new boolean[limit + 1];
    int count = 0;
    for (int number = 2; number <= limit; number++) {
      if (crossed[number]) continue;
      count++;
      for (int multiple = number; multiple <= limit; multiple += number) crossed[multiple] = true;
    }
    return count;
  }

  public static int steps(int number) {
    int count = 0;
    for (; number > 1; count++) number = number % 2 == 1 ? 3 * number + 1 : number / 2;
    return count;
  }

  public static int words(String text) {
    return new HashSet<>(Arrays.asList(text.split(" "))).size();
  }
}
