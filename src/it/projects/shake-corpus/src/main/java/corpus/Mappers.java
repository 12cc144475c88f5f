package corpus;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

class Mappers {
    static class Pairs extends Mapper<LongWritable, Text, Text, Text> {
        static long total;
        Context context;
        long offset;

        @Override
        protected void map(LongWritable start, Text line, Context current) throws IOException, InterruptedException {
            context = current;
            offset = start.get();
            String[] fields = line.toString().split("\t");
            total += Long.parseLong(fields[1]);
            map(fields[0], Long.parseLong(fields[1]));
        }

        void map(String key, long number) throws IOException, InterruptedException {
            write(key, number);
        }

        final void write(Object key, Object value) throws IOException, InterruptedException {
            context.write(new Text(key.toString()), new Text(value.toString()));
        }
    }

    static class Ones extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            write(key, 1);
        }
    }

    static class Fractions extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            write(key, number / 11.0);
        }
    }

    static class LineNumbers extends Pairs {
        private int line;

        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            write(++line, key);
        }
    }

    static class Offsets extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            write(offset, key);
        }
    }

    static class Stamped extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            write(key, System.nanoTime());
        }
    }

    static class SkipsFirstRecord extends Pairs {
        private int records;

        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            if (records++ > 0) {
                write(key, number);
            }
        }
    }

    static class SkipsOffsetZero extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            if (offset > 0) {
                write(key, number);
            }
        }
    }

    static class AboveThreshold extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            if (number > Jobs.threshold) {
                write(key, number);
            }
        }
    }

    static class Combining extends Pairs {
        final Map<String, Long> sums = new TreeMap<>();

        @Override
        void map(String key, long number) {
            sums.merge(key, number, Long::sum);
        }

        @Override
        protected void cleanup(Context unused) throws IOException, InterruptedException {
            for (Map.Entry<String, Long> sum : sums.entrySet()) {
                write(sum.getKey(), sum.getValue());
            }
        }
    }

    static class Maximum extends Combining {
        @Override
        void map(String key, long number) {
            sums.merge("maximum", number, Math::max);
        }
    }

    static class AppendsToOutput extends Pairs {
        @Override
        void map(String key, long number) throws IOException, InterruptedException {
            Path audit = new Path(FileOutputFormat.getOutputPath(context), "audit");
            FileSystem fs = audit.getFileSystem(context.getConfiguration());
            try (FSDataOutputStream out = fs.exists(audit) ? fs.append(audit) : fs.create(audit)) {
                out.writeBytes(key + "\n");
            }
            write(key, number);
        }
    }
}
