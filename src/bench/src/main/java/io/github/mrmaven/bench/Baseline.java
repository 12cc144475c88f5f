package io.github.mrmaven.bench;

import io.github.mrmaven.cases.wordcount.WordCount;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.util.ToolRunner;

/**
 * What a hand-written test does, with stock settings: put, run, get. Its arguments are the kind ({@code local}, {@code
 * hdfs}, {@code yarn} or {@code put}), the input folder, and how often to run the job.
 */
public final class Baseline {
    /** The system property with the JVM option that keeps YARN's listeners on loopback. */
    static final String LOOPBACK_AGENT = "bench.agent";

    private Baseline() {}

    public static void main(String[] args) throws Exception {
        String kind = args[0];
        Configuration conf = new Configuration();
        conf.set("hadoop.tmp.dir", new File("tmp").getAbsolutePath());
        conf.set("mapreduce.jobtracker.staging.root.dir", new File("staging").getAbsolutePath());
        if (kind.equals("put")) {
            // Otherwise nearly all of the time is a sleep of 400 ms for each file.
            conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 2);
            conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 14);
        }
        if (kind.equals("local")) {
            putRunGet(conf, args);
        } else {
            try (MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, new File("hdfs").getAbsoluteFile()).build()) {
                conf.set("fs.defaultFS", hdfs.getURI().toString());
                if (kind.equals("yarn")) {
                    onYarn(conf, args);
                } else {
                    putRunGet(conf, args);
                }
            }
        }
        System.exit(0);
    }

    private static void onYarn(Configuration conf, String[] args) throws Exception {
        conf.setFloat("yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
        conf.set(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, System.getProperty(LOOPBACK_AGENT));
        try (MiniMRYarnCluster yarn = new MiniMRYarnCluster("baseline")) {
            yarn.init(conf);
            yarn.start();
            putRunGet(yarn.getConfig(), args);
        }
    }

    private static void putRunGet(Configuration conf, String[] args) throws Exception {
        FileSystem fs = FileSystem.get(conf);
        for (int job = 0; job < Integer.parseInt(args[2]); job++) {
            fs.copyFromLocalFile(new Path(args[1]), new Path("in-" + job));
            if (!args[0].equals("put")) {
                if (ToolRunner.run(new Configuration(conf), new WordCount(), new String[] {"in-" + job, "out-" + job})
                        != 0) {
                    throw new IOException("The baseline's job failed");
                }
                fs.copyToLocalFile(new Path("out-" + job), new Path(new File("fetched-" + job).getAbsolutePath()));
            }
        }
    }
}
