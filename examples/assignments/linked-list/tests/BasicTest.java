import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class BasicTest {
    private final IntSequence list = new IntList();

    @Test
    void growsWithEachValue() {
        assertEquals(0, list.size());
        list.add(5);
        list.add(8);
        assertEquals(2, list.size());
    }

    @Test
    void keepsTheOrder() {
        list.add(5);
        list.add(8);
        assertEquals(5, list.get(0));
        assertEquals(8, list.get(1));
    }

    @Test
    void removesFromTheMiddle() {
        list.add(5);
        list.add(8);
        list.add(13);
        assertEquals(8, list.remove(1));
        assertEquals(2, list.size());
        assertEquals(13, list.get(1));
    }
}
