public class IntList implements IntSequence {
    @Override
    public int size() {
        throw new UnsupportedOperationException("not written yet");
    }

    @Override
    public void add(int value) {
        throw new UnsupportedOperationException("not written yet");
    }

    @Override
    public int get(int index) {
        throw new UnsupportedOperationException("not written yet");
    }

    @Override
    public int remove(int index) {
        throw new UnsupportedOperationException("not written yet");
    }

    @Override
    public void reverse() {
        throw new UnsupportedOperationException("not written yet");
    }
}
