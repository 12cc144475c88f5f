package careless;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.objectweb.asm.Type;

/** Its mapper writes the settings that reached it, and the version of a library that the worker uses too. */
public class NotATool {
    public static void main(String[] args) throws Exception {
        Job job = Counting.job(args);
        job.setMapperClass(Settings.class);
        job.waitForCompletion(false);
    }

    static class Settings extends Mapper<Object, Text, Text, IntWritable> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            Configuration conf = context.getConfiguration();
            String seen = String.join(
                    " ",
                    conf.get("greeting"),
                    conf.get("farewell"),
                    conf.get("origin"),
                    Type.class.getPackage().getImplementationVersion());
            context.write(new Text(seen), new IntWritable(1));
        }
    }
}
