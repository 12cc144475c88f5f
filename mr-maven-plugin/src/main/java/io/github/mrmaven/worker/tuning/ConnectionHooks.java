package io.github.mrmaven.worker.tuning;

import static io.github.mrmaven.worker.agent.Patch.At.SHORTCUT;

import io.github.mrmaven.worker.agent.Patch;

/**
 * Each driver gets a new HDFS client, and the NameNode takes milliseconds to learn who owns a new connection. An idle
 * one still closes by itself after ten seconds.
 */
public final class ConnectionHooks {
    private ConnectionHooks() {}

    @Patch(
            on = "ipc.ClientCache.stopClient",
            at = SHORTCUT,
            reason = "Keeps the connection to the NameNode for the next client.")
    public static boolean keepConnections() {
        return true;
    }
}
