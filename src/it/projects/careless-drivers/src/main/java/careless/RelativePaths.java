package careless;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** Relies on its HDFS home, and on a jar that is not there. */
public class RelativePaths {
    public static void main(String[] args) throws Exception {
        Job job = Counting.job(new Configuration(), "in", "out");
        job.setJar("wc.jar");
        job.waitForCompletion(true);
    }
}
