/** A list of whole numbers. An index out of range throws IndexOutOfBoundsException. */
public interface IntSequence {
    int size();

    /** Puts the value at the end. */
    void add(int value);

    /** The first value has index 0. */
    int get(int index);

    /** Takes out the value at that index, and returns it. */
    int remove(int index);

    /** Puts the values in the opposite order. */
    void reverse();
}
