package careless;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapreduce.Job;

/** Names a cluster in every way it can. No hosts file knows unmapped.test, so looking it up would fail. */
public class RemoteHosts {
    public static void main(String[] args) throws Exception {
        String nameNode = "hdfs://namenode.test:" + args[0];
        Configuration conf = new Configuration();
        conf.set("fs.defaultFS", nameNode);
        conf.set("fs.hdfs.impl", DistributedFileSystem.class.getName());
        conf.set("mapreduce.framework.name", "yarn");
        conf.set("yarn.resourcemanager.address", "resourcemanager.test:" + args[0]);
        conf.set("mapreduce.job.end-notification.url", "http://resourcemanager.test:" + args[0] + "/done");
        DistributedFileSystem fs = (DistributedFileSystem) FileSystem.get(URI.create(nameNode), conf, "hadoop");
        fs.getFileStatus(new Path("hdfs://unmapped.test:8020/in"));
        FileContext.getFileContext(conf).getFileStatus(new Path("hdfs://unmapped.test/in"));
        new JobClient(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), conf)
                .getClusterStatus();
        Job job = Counting.job(conf, "hdfs://unmapped.test:8020/in/*.txt", nameNode + "/out");
        job.addCacheFile(URI.create("hdfs://unmapped.test:8020/in/words.txt"));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
