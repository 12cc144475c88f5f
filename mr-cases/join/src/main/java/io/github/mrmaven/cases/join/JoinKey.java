package io.github.mrmaven.cases.join;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Partitioner;

/** An id, and the side that a row comes from. Under one id, students sort before classes. */
public class JoinKey implements WritableComparable<JoinKey> {
    final Text id = new Text();
    boolean isClass;

    @Override
    public void write(DataOutput out) throws IOException {
        id.write(out);
        out.writeBoolean(isClass);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        id.readFields(in);
        isClass = in.readBoolean();
    }

    @Override
    public int compareTo(JoinKey other) {
        int order = id.compareTo(other.id);
        return order != 0 ? order : Boolean.compare(isClass, other.isClass);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof JoinKey key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
        return 2 * id.hashCode() + (isClass ? 1 : 0);
    }

    @Override
    public String toString() {
        return id + (isClass ? " (class)" : " (student)");
    }

    /** Takes both sides of an id for one key. */
    public static class ById implements RawComparator<JoinKey> {
        private final Text.Comparator ids = new Text.Comparator();

        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return ids.compare(left, leftStart, leftLength - 1, right, rightStart, rightLength - 1);
        }

        @Override
        public int compare(JoinKey left, JoinKey right) {
            return left.id.compareTo(right.id);
        }
    }

    /** The order of {@link #compareTo}, on the serialized bytes. */
    public static class StudentsFirst implements RawComparator<JoinKey> {
        private final ById byId = new ById();

        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            int order = byId.compare(left, leftStart, leftLength, right, rightStart, rightLength);
            return order != 0
                    ? order
                    : Byte.compare(left[leftStart + leftLength - 1], right[rightStart + rightLength - 1]);
        }

        @Override
        public int compare(JoinKey left, JoinKey right) {
            return left.compareTo(right);
        }
    }

    /** Sends both sides of an id to one reducer. */
    public static class IdPartitioner extends Partitioner<JoinKey, Text> {
        @Override
        public int getPartition(JoinKey key, Text value, int reducers) {
            return Math.floorMod(key.id.hashCode(), reducers);
        }
    }
}
