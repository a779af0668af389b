import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HiddenTest {
    private final IntSequence list = new IntList();

    @BeforeEach
    void fill() {
        IntStream.of(10, 20, 30).forEach(list::add);
    }

    private void assertHolds(int... values) {
        assertArrayEquals(values, IntStream.range(0, list.size()).map(list::get).toArray());
    }

    @Test
    void removesTheFirst() {
        assertEquals(10, list.remove(0));
        assertHolds(20, 30);
    }

    @Test
    void addsAfterRemovingTheLast() {
        assertEquals(30, list.remove(2));
        list.add(40);
        assertHolds(10, 20, 40);
    }

    @Test
    void refusesAnIndexOutOfRange() {
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(3));
        assertThrows(IndexOutOfBoundsException.class, () -> list.remove(-1));
    }

    @Test
    void reverses() {
        list.reverse();
        assertHolds(30, 20, 10);
    }

    @Test
    void addsAfterReversing() {
        list.reverse();
        list.add(0);
        assertHolds(30, 20, 10, 0);
    }
}
