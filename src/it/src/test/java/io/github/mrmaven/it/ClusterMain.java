package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.worker.yarn.YarnDaemons;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/** A cluster in a process of its own: HDFS with YARN, or HDFS with Kerberos. It takes orders on standard input. */
public final class ClusterMain {
    private ClusterMain() {}

    public static void main(String[] args) {
        try {
            serve(Path.of(args[0]), Boolean.parseBoolean(args[1]), args[2]);
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
        }
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(0);
    }

    private static void serve(Path folder, boolean kerberos, String containerClasspath) throws Exception {
        Map<String, String> site = new TreeMap<>(
                Map.of("dfs.replication", "1", "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "20"));
        Configuration conf = new HdfsConfiguration();
        if (kerberos) {
            secure(folder, site, conf);
        }
        site.forEach(conf::set);
        UserGroupInformation.setConfiguration(conf);
        MiniDFSCluster hdfs =
                new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
        site.put("fs.defaultFS", "hdfs://127.0.0.1:" + hdfs.getNameNodePort());
        if (!kerberos) {
            conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
            site.putAll(YarnDaemons.start(YarnDaemons.configure(conf, folder), containerClasspath));
            site.putAll(containerSettings(folder));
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
        Files.createFile(folder.resolve("ready"));
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (orders.readLine() != null) {
            MiniDFSCluster.DataNodeProperties stopped = hdfs.stopDataNode(0);
            orders.readLine();
            hdfs.restartDataNode(stopped, true);
            hdfs.waitActive();
            Files.createFile(folder.resolve("ready"));
        }
    }

    private static Map<String, String> containerSettings(Path folder) {
        String quick = "-XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true";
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

    private static void secure(Path folder, Map<String, String> site, Configuration servers) throws Exception {
        MiniKdc kdc = new MiniKdc(
                MiniKdc.createConf(),
                Files.createDirectories(folder.resolve("kdc")).toFile());
        kdc.start();
        Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
        File keytab = folder.resolve("all.keytab").toFile();
        kdc.createPrincipal(keytab, "hdfs/localhost", "alice");
        String hdfs = "hdfs/localhost@" + kdc.getRealm();
        site.put("hadoop.security.authentication", "kerberos");
        site.put("dfs.data.transfer.protection", "authentication");
        site.put("yarn.resourcemanager.principal", hdfs);
        for (String daemon : List.of("namenode", "datanode")) {
            site.put("dfs." + daemon + ".kerberos.principal", hdfs);
            servers.set("dfs." + daemon + ".keytab.file", keytab.toString());
        }
        servers.set("dfs.web.authentication.kerberos.principal", hdfs);
        servers.setBoolean("dfs.block.access.token.enable", true);
        servers.setBoolean("ignore.secure.ports.for.testing", true);
        servers.setBoolean("dfs.permissions.enabled", false);
    }
}
