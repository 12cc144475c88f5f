package io.github.mrmaven.worker.tuning;

import static io.github.mrmaven.worker.agent.Patch.At.RETURN;
import static io.github.mrmaven.worker.agent.Patch.At.SHORTCUT;

import io.github.mrmaven.worker.agent.Patch;
import java.io.IOException;
import java.net.Socket;

/** Spares the embedded HDFS some of the work of learning who owns a connection. */
public final class ConnectionHooks {
    private ConnectionHooks() {}

    /**
     * Each driver gets a new HDFS client, and the NameNode takes milliseconds to learn who owns a new connection. An idle
     * one still closes by itself after ten seconds.
     */
    @Patch(
            on = "ipc.ClientCache.stopClient",
            at = SHORTCUT,
            reason = "Keeps the connection to the NameNode for the next client.")
    public static boolean keepConnections() {
        return true;
    }

    /**
     * A block's connection is closed once the DataNode has confirmed all of it. Closed gently, thousands would linger in
     * the table that the DataNode searches for the owner of each new one.
     */
    @Patch(
            on = "hdfs.DataStreamer.createSocketForPipeline",
            at = RETURN,
            reason = "Leaves no closed socket in the kernel's table.")
    public static Socket withoutLingering(Socket socket) throws IOException {
        socket.setSoLinger(true, 0);
        return socket;
    }
}
