package corpus;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/** Keys and comparators that each break one contract. */
class Breaches {
    /** Never clears its flag, and so keeps the last record's. */
    static class KeepsFlag extends Keys.Pair {
        private boolean large;

        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            out.writeBoolean(number >= 10);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            super.readFields(in);
            large |= in.readBoolean();
        }

        @Override
        public String toString() {
            return super.toString() + (large ? " large" : "");
        }
    }

    @SuppressWarnings("rawtypes") // Hadoop's own signature.
    abstract static class OfPairs extends WritableComparator {
        OfPairs() {
            super(Keys.Pair.class, true);
        }

        abstract int comparePairs(Keys.Pair left, Keys.Pair right);

        @Override
        public int compare(WritableComparable left, WritableComparable right) {
            return comparePairs((Keys.Pair) left, (Keys.Pair) right);
        }
    }

    static class NeverEqual extends OfPairs {
        @Override
        int comparePairs(Keys.Pair left, Keys.Pair right) {
            return left.compareTo(right) > 0 ? 1 : -1;
        }
    }

    static class NumberFirst extends OfPairs {
        @Override
        int comparePairs(Keys.Pair left, Keys.Pair right) {
            return left.number == right.number ? left.compareTo(right) : Long.compare(left.number, right.number);
        }
    }

    /** Meant to sort in descending order, but only its objects do. */
    static class HalfReversed extends OfPairs {
        @Override
        int comparePairs(Keys.Pair left, Keys.Pair right) {
            return right.compareTo(left);
        }

        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return compareBytes(left, leftStart, leftLength, right, rightStart, rightLength);
        }
    }
}
