package careless;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Hard-codes its paths, writes inside its input folder, and then spoils that input. */
public class FixedPaths {
    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Counting.job(conf, "hdfs://localhost:9000/data/in", "hdfs://localhost:9000/data/in/out")
                .waitForCompletion(true);
        try (FSDataOutputStream input =
                FileSystem.get(conf).append(new Path("hdfs://localhost:9000/data/in/words.txt"))) {
            input.writeBytes("appended\n");
        }
    }
}
