package careless;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Reads a cached file in two ways that work on YARN, while a local file has the link's name. */
public class CacheFiles {
    public static void main(String[] args) throws Exception {
        Files.writeString(Paths.get("side"), "from-the-driver\n");
        Job job = Counting.job(args);
        job.addCacheFile(URI.create(args[0] + "/words.txt#side"));
        job.setMapperClass(Reading.class);
        job.waitForCompletion(true);
    }

    static class Reading extends Mapper<Object, Text, Text, IntWritable> {
        @Override
        @SuppressWarnings("deprecation")
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            Path local = new Path("file://" + context.getLocalCacheFiles()[0]);
            try (FSDataInputStream in =
                    local.getFileSystem(context.getConfiguration()).open(local)) {
                context.write(
                        new Text(in.readLine() + " "
                                + Files.readString(Paths.get("side")).strip()),
                        new IntWritable(1));
            }
        }
    }
}
