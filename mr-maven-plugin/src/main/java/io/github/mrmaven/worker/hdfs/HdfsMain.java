package io.github.mrmaven.worker.hdfs;

import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.worker.engine.OwnerOnlyHooks;
import io.github.mrmaven.worker.process.HadoopLog;
import io.github.mrmaven.worker.process.Lifeline;
import io.github.mrmaven.worker.process.RunContext;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.hdfs.server.blockmanagement.DatanodeDescriptor;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** Runs one NameNode and one DataNode on free loopback ports. Its argument is the folder that holds their data. */
public final class HdfsMain {
    private static final String ANY_LOOPBACK_PORT = "127.0.0.1:0";
    private static final Duration SAFE_MODE_LIMIT = Duration.ofSeconds(5);
    private static final Duration DATA_NODE_LIMIT = Duration.ofSeconds(60);

    private HdfsMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Lifeline.watchParent();
        HadoopLog.sendToProcess();
        Path data = Path.of(args[0]);
        // The HDFS of a build that was just killed may take a moment to go.
        try (FileChannel lock = FileChannel.open(
                data.resolve(Launch.HDFS_LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            NameNode nameNode = start(data);
            Lifeline.announce(nameNode.getNameNodeAddress().getPort());
            nameNode.join();
        }
    }

    private static NameNode start(Path data) throws IOException, InterruptedException {
        Configuration conf = configuration(data);
        DefaultMetricsSystem.setMiniClusterMode(true);
        // The edit log still survives the end of this process, which is all that test data needs.
        EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
        if (!Files.exists(data.resolve("name"))) {
            NameNode.format(conf);
        }
        NameNode nameNode = new NameNode(conf);
        String address = "127.0.0.1:" + nameNode.getNameNodeAddress().getPort();
        conf.set("fs.defaultFS", "hdfs://" + address);
        conf.set("dfs.namenode.rpc-address", address);
        DataNode dataNode = DataNode.createDataNode(new String[0], conf);
        await(() -> hasReported(nameNode) || !dataNode.isDatanodeUp(), DATA_NODE_LIMIT, "The DataNode did not report");
        await(() -> hasReported(nameNode) && !nameNode.isInSafeMode(), SAFE_MODE_LIMIT, "Stored blocks are missing");
        // Each block takes a new connection. By now the DataNode has the keys to check its token.
        RunContext.current().put(new OwnerOnlyHooks.SelfGuarded(dataNode.getXferPort()));
        return nameNode;
    }

    private static boolean hasReported(NameNode nameNode) {
        List<DatanodeDescriptor> live = nameNode.getNamesystem()
                .getBlockManager()
                .getDatanodeManager()
                .getDatanodeListForReport(DatanodeReportType.LIVE);
        return !live.isEmpty() && live.get(0).getCapacity() > 0 && live.get(0).checkBlockReportReceived();
    }

    private static void await(BooleanSupplier condition, Duration limit, String failure)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                throw new IOException(failure + " after " + limit.toSeconds() + " s");
            }
            Thread.sleep(5);
        }
    }

    private static Configuration configuration(Path data) {
        Configuration conf = new HdfsConfiguration();
        conf.set("fs.defaultFS", "hdfs://" + ANY_LOOPBACK_PORT);
        for (String server : List.of(
                "namenode.rpc-address",
                "namenode.http-address",
                "datanode.address",
                "datanode.ipc.address",
                "datanode.http.address")) {
            conf.set("dfs." + server, ANY_LOOPBACK_PORT);
        }
        conf.set("dfs.datanode.hostname", "127.0.0.1");
        conf.set("hadoop.tmp.dir", System.getProperty("java.io.tmpdir"));
        conf.set("dfs.namenode.name.dir", data.resolve("name").toUri().toString());
        conf.set("dfs.datanode.data.dir", data.resolve("data").toUri().toString());
        conf.setInt("dfs.replication", 1);
        // Drivers act under whatever user name their cluster knows.
        conf.setBoolean("dfs.permissions.enabled", false);
        conf.set("hadoop.security.group.mapping", "org.apache.hadoop.security.NullGroupsMapping");
        // A block is then read or written only with a token from the NameNode, which hangs up on other users.
        conf.setBoolean("dfs.block.access.token.enable", true);
        conf.setInt("dfs.namenode.safemode.extension", 0);
        conf.setInt("dfs.namenode.fs-limits.min-block-size", 0);
        conf.setLong("dfs.namenode.resource.du.reserved", 0);
        // By default the DataNode takes nothing once the disk is down to its last gigabyte.
        conf.setLong("dfs.datanode.round-robin-volume-choosing-policy.additional-available-space", 0);
        // With one DataNode there is nowhere else to go, however busy it is.
        conf.setBoolean("dfs.namenode.redundancy.considerLoad", false);
        conf.setBoolean("dfs.namenode.datanode.registration.ip-hostname-check", false);
        conf.setInt("dfs.block.scanner.volume.bytes.per.second", 0);
        conf.setInt("dfs.datanode.directoryscan.interval", -1);
        conf.setInt("dfs.namenode.num.extra.edits.retained", 0);
        conf.setInt("dfs.namenode.num.checkpoints.retained", 1);
        // Each start then folds the last build's edits into the image, so the log never grows long.
        conf.setInt("dfs.namenode.checkpoint.txns", 2000);
        conf.setBoolean("dfs.namenode.top.enabled", false);
        conf.setBoolean("dfs.namenode.edits.asynclogging", false);
        conf.setBoolean("dfs.namenode.enable.retrycache", false);
        return conf;
    }
}
