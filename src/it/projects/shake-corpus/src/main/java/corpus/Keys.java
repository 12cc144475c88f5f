package corpus;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;

/** Composite keys, and what partitions, groups, writes and reads them. */
class Keys {
    static final String SECONDARY_SORT = "secondary.sort";

    static class WithoutHashCode implements WritableComparable<WithoutHashCode> {
        String name;
        long number;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeUTF(name);
            out.writeLong(number);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            name = in.readUTF();
            number = in.readLong();
        }

        @Override
        public int compareTo(WithoutHashCode other) {
            return name.equals(other.name) ? Long.compare(number, other.number) : name.compareTo(other.name);
        }

        @Override
        public String toString() {
            return name + " " + number;
        }
    }

    static class Pair extends WithoutHashCode {
        @Override
        public boolean equals(Object other) {
            return other instanceof Pair pair && compareTo(pair) == 0;
        }

        @Override
        public int hashCode() {
            return 31 * name.hashCode() + (int) number;
        }
    }

    static class WithEnumHash extends Pair {
        enum Region {
            NORTH
        }

        @Override
        public boolean equals(Object other) {
            return super.equals(other);
        }

        @Override
        public int hashCode() {
            return super.hashCode() + Region.NORTH.hashCode();
        }
    }

    static class SameName extends WritableComparator {
        SameName() {
            super(Pair.class, true);
        }

        @Override
        @SuppressWarnings("rawtypes") // Hadoop's own signature.
        public int compare(WritableComparable left, WritableComparable right) {
            return ((Pair) left).name.compareTo(((Pair) right).name);
        }
    }

    static class ByName extends Partitioner<Pair, Text> {
        @Override
        public int getPartition(Pair key, Text value, int reducers) {
            return Math.floorMod(key.name.hashCode(), reducers);
        }
    }

    static class ByLetter extends Partitioner<Text, Text> {
        @Override
        public int getPartition(Text key, Text value, int reducers) {
            return key.charAt(0) - 'a';
        }
    }

    /** Reuses one key, so that one mapper sends everything to one partition even by identity. */
    static class Writing extends Mapper<Object, Text, WithoutHashCode, Text> {
        private WithoutHashCode key;

        @Override
        protected void setup(Context context) {
            key = (WithoutHashCode) ReflectionUtils.newInstance(context.getMapOutputKeyClass(), null);
        }

        @Override
        protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split("\t");
            key.name = fields[0];
            key.number = context.getConfiguration().getBoolean(SECONDARY_SORT, false) ? Long.parseLong(fields[1]) : 0;
            context.write(key, new Text(fields[1]));
        }
    }

    /** Writes the values in order of arrival under a secondary sort, and otherwise their number. */
    static class Reading extends Reducer<WithoutHashCode, Text, Text, Text> {
        @Override
        protected void reduce(WithoutHashCode key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            List<String> all = new ArrayList<>();
            values.forEach(value -> all.add(value.toString()));
            boolean sorted = context.getConfiguration().getBoolean(SECONDARY_SORT, false);
            context.write(new Text(key.name), new Text(sorted ? all.toString() : Integer.toString(all.size())));
        }
    }
}
