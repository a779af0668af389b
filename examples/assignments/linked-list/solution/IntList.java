public class IntList implements IntSequence {
    private static class Node {
        int value;
        Node next;
    }

    /** Holds no value, so that the first node needs no special case. */
    private final Node start = new Node();
    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    public void add(int value) {
        Node node = new Node();
        node.value = value;
        nodeBefore(size).next = node;
        size++;
    }

    @Override
    public int get(int index) {
        checkIndex(index);
        return nodeBefore(index).next.value;
    }

    @Override
    public int remove(int index) {
        checkIndex(index);
        Node before = nodeBefore(index);
        int value = before.next.value;
        before.next = before.next.next;
        size--;
        return value;
    }

    @Override
    public void reverse() {
        Node rest = start.next;
        start.next = null;
        while (rest != null) {
            Node node = rest;
            rest = rest.next;
            node.next = start.next;
            start.next = node;
        }
    }

    private Node nodeBefore(int index) {
        Node node = start;
        for (int i = 0; i < index; i++) {
            node = node.next;
        }
        return node;
    }

    private void checkIndex(int index) {
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException("index " + index + " in a list of " + size);
        }
    }
}
