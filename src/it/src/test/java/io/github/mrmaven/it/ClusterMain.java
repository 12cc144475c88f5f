package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.worker.yarn.YarnDaemons;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.security.UserGroupInformation;

/** A cluster in a process of its own, on whichever Hadoop from 2.7 on its class path has. It takes orders on standard input. */
public final class ClusterMain {
    enum Kind {
        /** HDFS and YARN, with the queues default, reports and closed. */
        YARN,
        /** HDFS alone. */
        KERBEROS,
        /** HDFS alone, with two NameNodes, three DataNodes and the encryption key "zone". */
        STORAGE
    }

    enum Order {
        STOP_DATANODE,
        RESTART_DATANODE,
        FAIL_OVER
    }

    private ClusterMain() {}

    public static void main(String[] args) {
        try {
            serve(Path.of(args[0]), Kind.valueOf(args[1]), args[2]);
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
        }
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(0);
    }

    private static void serve(Path folder, Kind kind, String containerClasspath) throws Exception {
        Map<String, String> site = new TreeMap<>(
                Map.of("dfs.replication", "1", "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "20"));
        Configuration conf = new HdfsConfiguration();
        conf.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, folder.resolve("hdfs").toString());
        MiniDFSCluster.Builder builder = new MiniDFSCluster.Builder(conf);
        if (kind == Kind.KERBEROS) {
            TestRealm.start(folder, site, conf);
        } else if (kind == Kind.STORAGE) {
            builder.nnTopology(MiniDFSNNTopology.simpleHATopology()).numDataNodes(3);
            createKey(folder, site, conf);
        }
        site.forEach(conf::set);
        UserGroupInformation.setConfiguration(conf);
        MiniDFSCluster hdfs = builder.build();
        if (kind == Kind.STORAGE) {
            hdfs.transitionToActive(0);
            site.putAll(failoverSettings(hdfs));
        } else {
            site.put("fs.defaultFS", "hdfs://127.0.0.1:" + hdfs.getNameNodePort());
        }
        if (kind == Kind.YARN) {
            conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
            site.putAll(YarnDaemons.start(withQueues(YarnDaemons.configure(conf, folder)), containerClasspath));
            site.putAll(containerSettings(folder));
        } else if (kind == Kind.KERBEROS) {
            TestRealm.writeToken(folder, conf);
        }
        Configuration siteFile = new Configuration(false);
        site.forEach(siteFile::set);
        // Hadoop reads each of these, and takes a setting from whichever it comes to last.
        for (String name : List.of("core", "hdfs", "mapred", "yarn")) {
            try (OutputStream out = Files.newOutputStream(
                    Files.createDirectories(folder.resolve("conf")).resolve(name + "-site.xml"))) {
                siteFile.writeXml(out);
            }
        }
        obey(hdfs, folder.resolve("ready"));
    }

    private static void obey(MiniDFSCluster hdfs, Path ready) throws Exception {
        Files.createFile(ready);
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        MiniDFSCluster.DataNodeProperties stopped = null;
        for (String line = orders.readLine(); line != null; line = orders.readLine()) {
            Order order = Order.valueOf(line);
            if (order == Order.STOP_DATANODE) {
                stopped = hdfs.stopDataNode(0);
            } else if (order == Order.RESTART_DATANODE) {
                hdfs.restartDataNode(stopped, true);
                hdfs.waitActive();
            } else {
                hdfs.shutdownNameNode(0);
                hdfs.transitionToActive(1);
            }
            Files.createFile(ready);
        }
    }

    private static void createKey(Path folder, Map<String, String> site, Configuration conf) throws Exception {
        site.put("hadoop.security.key.provider.path", "jceks://file" + folder.resolve("keys.jceks"));
        site.forEach(conf::set);
        KeyProvider keys = KeyProviderFactory.getProviders(conf).get(0);
        keys.createKey("zone", KeyProvider.options(conf));
        keys.flush();
    }

    private static Map<String, String> failoverSettings(MiniDFSCluster hdfs) {
        return Map.of(
                "fs.defaultFS",
                "hdfs://pair",
                "dfs.nameservices",
                "pair",
                "dfs.ha.namenodes.pair",
                "a,b",
                "dfs.namenode.rpc-address.pair.a",
                "127.0.0.1:" + hdfs.getNameNodePort(0),
                "dfs.namenode.rpc-address.pair.b",
                "127.0.0.1:" + hdfs.getNameNodePort(1),
                "dfs.client.failover.proxy.provider.pair",
                "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    }

    private static Configuration withQueues(Configuration conf) {
        String root = "yarn.scheduler.capacity.root.";
        conf.setBoolean("yarn.acl.enable", true);
        conf.set(root + "acl_submit_applications", " ");
        conf.set(root + "acl_administer_queue", " ");
        conf.set(root + "queues", "default,reports,closed");
        Map.of("default", 60, "reports", 30, "closed", 10).forEach((queue, share) -> {
            conf.setInt(root + queue + ".capacity", share);
            conf.set(root + queue + ".acl_submit_applications", queue.equals("closed") ? "somebody-else" : "*");
        });
        // Hadoop 2 lacks the mapping that the embedded engine takes.
        conf.set("hadoop.security.group.mapping", "org.apache.hadoop.security.ShellBasedUnixGroupsMapping");
        return conf;
    }

    private static Map<String, String> containerSettings(Path folder) {
        String quick = "-XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true " + TestCluster.OPENS;
        return Map.of(
                "yarn.app.mapreduce.am.admin-command-opts",
                        quick + " -javaagent:" + folder.resolve("agent.jar") + "=LOOPBACK,YARN_LISTENERS,MASTER_WEB",
                "mapreduce.admin.map.child.java.opts", quick,
                "mapreduce.admin.reduce.child.java.opts", quick,
                "mapreduce.map.maxattempts", "1",
                "mapreduce.reduce.maxattempts", "1",
                "mapreduce.job.running.map.limit", "2",
                "mapreduce.job.running.reduce.limit", "2",
                "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100");
    }
}
