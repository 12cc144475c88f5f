package careless;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Sends all its records to one of three reducers. */
public class Skewed {
    public static void main(String[] args) throws Exception {
        Job job = Counting.job(args);
        job.setMapperClass(HotKey.class);
        job.setNumReduceTasks(3);
        job.waitForCompletion(true);
    }

    static class HotKey extends Mapper<Object, Text, Text, IntWritable> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            for (int i = 0; i < 20_000; i++) {
                context.write(line, new IntWritable(1));
            }
        }
    }
}
