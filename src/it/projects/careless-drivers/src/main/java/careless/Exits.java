package careless;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** In a JVM of its own, nothing after the first exit would run. */
public class Exits {
    public static void main(String[] args) throws Exception {
        try {
            System.exit(Counting.job(args).waitForCompletion(true) ? 0 : 1);
        } catch (Throwable t) {
            System.exit(1);
        } finally {
            FileSystem.get(new Configuration()).delete(new Path(args[1]), true);
        }
    }
}
