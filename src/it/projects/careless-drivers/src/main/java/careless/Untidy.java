package careless;

import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.log4j.BasicConfigurator;

/** Changes all that a JVM shares, and fails if an earlier run's changes are still there. */
public class Untidy {
    private static int runs;

    public static void main(String[] args) throws Exception {
        if (++runs > 1 || System.setProperty("untidy", "true") != null || !new File("left-over").createNewFile()) {
            throw new IllegalStateException("This is not a fresh start");
        }
        BasicConfigurator.configure();
        Counting.job(args).waitForCompletion(true);
        FileSystem.get(new Configuration()).close();
        System.out.close();
        System.err.close();
    }
}
