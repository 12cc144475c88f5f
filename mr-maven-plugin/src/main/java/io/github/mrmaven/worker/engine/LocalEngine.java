package io.github.mrmaven.worker.engine;

import io.github.mrmaven.protocol.Site;
import io.github.mrmaven.worker.agent.Internals;
import io.github.mrmaven.worker.agent.Patch;
import io.github.mrmaven.worker.agent.Patch.At;
import io.github.mrmaven.worker.process.Lifeline;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Cluster;
import org.jspecify.annotations.Nullable;

/** Keeps jobs on the LocalJobRunner, with their scratch files in the worker's folder. */
public final class LocalEngine {
    private static final long SMALL_INPUT_BYTES = 256 << 10;

    private LocalEngine() {}

    public static Path scratch() {
        return Lifeline.home().resolve("scratch");
    }

    /** What a scenario's settings and its driver may override. */
    public static Map<String, String> defaults(long inputBytes) {
        Map<String, String> settings = new HashMap<>(pinned());
        settings.put("fs.defaultFS", Site.EMBEDDED_FILE_SYSTEM);
        settings.put("hadoop.security.authentication", "simple");
        settings.put("dfs.replication", "1");
        settings.put("dfs.client.read.shortcircuit", "false");
        settings.put("dfs.domain.socket.path", "");
        settings.put("dfs.data.transfer.protection", "");
        // Closing a file would otherwise sleep 400 ms whenever the DataNode's report is a moment late.
        settings.put("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "2");
        settings.put("dfs.client.block.write.locateFollowingBlock.retries", "14");
        settings.put("mapreduce.client.completion.pollinterval", "5");
        settings.put("mapreduce.client.progressmonitor.pollinterval", "5");
        if (inputBytes <= SMALL_INPUT_BYTES) {
            settings.put("mapreduce.task.io.sort.mb", "16");
        }
        return settings;
    }

    private static Map<String, String> pinned() {
        Path scratch = scratch();
        return Map.of(
                "mapreduce.framework.name", "local",
                "hadoop.tmp.dir", scratch.toString(),
                "mapreduce.cluster.local.dir", scratch.resolve("local").toString(),
                "mapreduce.jobtracker.staging.root.dir",
                        scratch.resolve("staging").toString(),
                "mapreduce.jobtracker.system.dir", scratch.resolve("system").toString(),
                "mapreduce.application.framework.path", "");
    }

    /** A job's end-notification URL belongs to a real scheduler. */
    @Patch(type = "org.apache.hadoop.mapred.JobEndNotifier", method = "localRunnerNotification", at = At.SHORTCUT)
    public static boolean skipNotification() {
        return true;
    }

    /** Both APIs connect through here. An address would rule the local runner out. */
    @Patch(type = "org.apache.hadoop.mapreduce.Cluster", method = "initialize", at = At.ARGUMENT)
    public static @Nullable InetSocketAddress noAddress(Cluster cluster, @Nullable InetSocketAddress unusedAddress) {
        pin(Internals.get(cluster, "conf", Configuration.class));
        return null;
    }

    public static void pin(Configuration conf) {
        pinned().forEach(conf::set);
    }
}
