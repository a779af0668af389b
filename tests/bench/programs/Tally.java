// Draws so many pseudo-random numbers, and prints how often the commonest came.
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

public class Tally {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    long draws = input.nextLong();
    long state = input.nextLong();
    Map<Integer, Integer> counts = new HashMap<>();
    for (long draw = 0; draw < draws; draw++) {
      state = state * 48271 % 2147483647;
      counts.merge((int) (state % 10007), 1, Integer::sum);
    }
    System.out.println(Collections.max(counts.values()));
  }
}
