package careless;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Never closes its MultipleOutputs. */
public class UnclosedOutputs {
    public static void main(String[] args) throws Exception {
        Job job = Counting.job(args);
        job.setMapperClass(Writing.class);
        MultipleOutputs.addNamedOutput(job, "extra", TextOutputFormat.class, Text.class, IntWritable.class);
        job.waitForCompletion(true);
    }

    static class Writing extends Mapper<Object, Text, Text, IntWritable> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            new MultipleOutputs<>(context).write("extra", line, new IntWritable(1));
        }
    }
}
