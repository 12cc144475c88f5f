package io.github.mrmaven.worker.hdfs;

import static io.github.mrmaven.worker.agent.Patch.At.SHORTCUT;

import io.github.mrmaven.worker.agent.Patch;
import org.apache.hadoop.fs.DF;

/** What no setting does for the embedded HDFS. */
public final class HdfsHooks {
    private HdfsHooks() {}

    /** They take a third of the start, and nobody should reach them. */
    @Patch(
            on = {
                "hdfs.server.namenode.NameNodeHttpServer.start",
                "hdfs.server.namenode.NameNodeHttpServer.setStartupProgress",
                "hdfs.server.namenode.NameNodeHttpServer.setNameNodeAddress",
                "hdfs.server.namenode.NameNodeHttpServer.setFSImage",
                "hdfs.server.namenode.NameNodeHttpServer.setAliasMap",
                "hdfs.server.datanode.DataNode.startInfoServer"
            },
            at = SHORTCUT,
            reason = "Serves no web pages.")
    public static boolean skipWeb() {
        return true;
    }

    /** Hadoop puts the folder's real path between apostrophes, whatever it holds. */
    @Patch(on = "fs.DF.getExecString", at = SHORTCUT, reason = "Gives a path to df without a shell.")
    public static String[] diskFree(DF folder) {
        return new String[] {"df", "-k", "-P", folder.getDirPath()};
    }
}
