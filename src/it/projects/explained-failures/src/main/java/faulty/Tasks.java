package faulty;

import com.google.common.io.Closeables;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** The faulty parts. */
class Tasks {
    static class Lines extends Mapper<Object, Text, Text, IntWritable> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, new IntWritable(1));
        }
    }

    static class Parsing extends Lines {
        @Override
        protected void map(Object key, Text line, Context context) {
            Integer.parseInt(line.toString());
        }
    }

    static class ParsingReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
        @Override
        protected void reduce(Text key, Iterable<IntWritable> values, Context context) {
            Integer.parseInt(key.toString());
        }
    }

    static class OldParsing extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<Object, Text, Text, IntWritable> {
        @Override
        public void map(Object key, Text line, OutputCollector<Text, IntWritable> out, Reporter reporter) {
            Integer.parseInt(line.toString());
        }
    }

    static class NeedsArgument extends Lines {
        NeedsArgument(int unused) {}
    }

    class Inner extends Lines {}

    static class Negative extends Partitioner<Text, IntWritable> {
        @Override
        public int getPartition(Text key, IntWritable value, int reducers) {
            return -1;
        }
    }

    static class Hoarding extends Lines {
        @Override
        protected void map(Object key, Text line, Context context) {
            List<long[]> all = new ArrayList<>();
            while (true) {
                all.add(new long[1 << 20]);
            }
        }
    }

    static class Exiting extends Lines {
        @Override
        protected void map(Object key, Text line, Context context) {
            System.exit(0);
        }
    }

    static class Endless extends Lines {
        @Override
        protected void map(Object key, Text line, Context context) {
            while (line.getLength() > 0) {
                Thread.onSpinWait();
            }
        }
    }

    static class Unclosed extends Lines {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            new MultipleOutputs<>(context)
                    .write("extra", line, new IntWritable(1), key.toString().equals("0") ? "extra" : "more");
        }
    }

    /** Calls a method that Guava has since removed. */
    static class OldGuava extends Lines {
        @Override
        @SuppressWarnings("deprecation")
        protected void setup(Context context) {
            Closeables.closeQuietly((Closeable) null);
        }
    }

    static class NoCommitter extends TextOutputFormat<Text, IntWritable> {
        @Override
        public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
            throw new IOException("no committer today");
        }
    }

    static class NoCommit extends TextOutputFormat<Text, IntWritable> {
        @Override
        public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
            return new FileOutputCommitter(getOutputPath(context), context) {
                @Override
                public void commitJob(JobContext job) throws IOException {
                    throw new IOException("no commit today");
                }
            };
        }
    }
}
