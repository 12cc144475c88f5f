package corpus;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

class Reducers {
    abstract static class Numbers extends Reducer<Text, Text, Text, Text> {
        abstract Object of(List<Double> numbers);

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            List<Double> numbers = new ArrayList<>();
            values.forEach(value -> numbers.add(Double.valueOf(value.toString())));
            context.write(key, new Text(of(numbers).toString()));
        }
    }

    static class Sum extends Numbers {
        @Override
        Long of(List<Double> numbers) {
            return numbers.stream().mapToLong(Double::longValue).sum();
        }
    }

    static class Fractions extends Numbers {
        @Override
        Object of(List<Double> numbers) {
            return numbers.stream().reduce(0.0, Double::sum);
        }
    }

    static class Count extends Numbers {
        @Override
        Object of(List<Double> numbers) {
            return numbers.size();
        }
    }

    static class Mean extends Numbers {
        @Override
        Object of(List<Double> numbers) {
            return numbers.stream().mapToDouble(number -> number).average().orElseThrow();
        }
    }

    static class Last extends Numbers {
        @Override
        Object of(List<Double> numbers) {
            return numbers.get(numbers.size() - 1);
        }
    }

    static class Joined extends Numbers {
        @Override
        Object of(List<Double> numbers) {
            return numbers;
        }
    }

    static class Sorted extends Numbers {
        @Override
        Object of(List<Double> numbers) {
            return numbers.stream().sorted().toList();
        }
    }

    static class ShareOfTotal extends Sum {
        @Override
        Long of(List<Double> numbers) {
            return 100 * super.of(numbers) / Mappers.Pairs.total;
        }
    }

    static class Top extends Reducer<Text, Text, Text, Text> {
        private final TreeMap<Long, String> keysBySum = new TreeMap<>();

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context) {
            long sum = 0;
            for (Text value : values) {
                sum += Long.parseLong(value.toString());
            }
            keysBySum.put(sum, key.toString());
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            if (!keysBySum.isEmpty()) {
                context.write(
                        new Text(keysBySum.lastEntry().getValue()),
                        new Text(keysBySum.lastKey().toString()));
            }
        }
    }

    static class CreatesInOutput extends Sum {
        Path folder(Context context) throws IOException, InterruptedException {
            return FileOutputFormat.getOutputPath(context);
        }

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            Path file = new Path(folder(context), "seen-" + key);
            try (FSDataOutputStream out =
                    file.getFileSystem(context.getConfiguration()).create(file, false)) {
                out.writeBytes("yes\n");
            }
        }
    }

    static class CreatesInWorkFolder extends CreatesInOutput {
        @Override
        Path folder(Context context) throws IOException, InterruptedException {
            return FileOutputFormat.getWorkOutputPath(context);
        }
    }
}
