package corpus;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

class OldApi {
    static class Pairs extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            String[] fields = line.toString().split("\t");
            out.collect(new Text(fields[0]), new Text(fields[1]));
        }
    }

    static class LineNumbers extends Pairs {
        private int number;

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            out.collect(new Text(Integer.toString(++number)), line);
        }
    }

    static class Sum extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            long sum = 0;
            while (values.hasNext()) {
                sum += Long.parseLong(values.next().toString());
            }
            out.collect(key, new Text(Long.toString(sum)));
        }
    }
}
