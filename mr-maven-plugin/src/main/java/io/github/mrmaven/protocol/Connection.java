package io.github.mrmaven.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A loopback connection that carries this package's records. Java serialization keeps libraries out of the worker; it
 * is read only after the peer has shown the secret, and only for the classes that the filter names.
 */
public final class Connection implements Closeable {
    private static final ObjectInputFilter FILTER =
            ObjectInputFilter.Config.createFilter("io.github.mrmaven.protocol.*;java.lang.*;java.util.*;!*");
    private static final int SECRET_TIMEOUT_MILLIS = 2000;

    private final Socket socket;
    private final ObjectOutputStream out;
    private final ObjectInputStream in;

    private Connection(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        out.flush();
        in = new ObjectInputStream(new BufferedInputStream(socket.getInputStream()));
        in.setObjectInputFilter(FILTER);
    }

    public static Connection open(int port, String secret) throws IOException {
        Socket socket = new Socket(loopback(), port);
        socket.getOutputStream().write(hash(secret.getBytes(UTF_8)));
        return new Connection(socket);
    }

    public static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 0, loopback());
    }

    /** The JDK's own choice depends on each JVM's preference for IPv6. */
    private static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    /** Enough to know the secret by, but not to connect with. A job may print all that its JVM was given. */
    public static String proofOf(String secret) {
        return HexFormat.of().formatHex(hash(hash(secret.getBytes(UTF_8))));
    }

    private static byte[] hash(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    /** Waits for a peer that knows the secret of which this is the {@link #proofOf proof}. */
    public static Connection accept(ServerSocket server, String proof) throws IOException {
        while (true) {
            Socket socket = server.accept();
            if (knows(socket, HexFormat.of().parseHex(proof))) {
                return new Connection(socket);
            }
            socket.close();
        }
    }

    private static boolean knows(Socket socket, byte[] proof) {
        try {
            socket.setSoTimeout(SECRET_TIMEOUT_MILLIS);
            byte[] offered = socket.getInputStream().readNBytes(proof.length);
            socket.setSoTimeout(0);
            return MessageDigest.isEqual(hash(offered), proof);
        } catch (IOException silentOrGone) {
            return false;
        }
    }

    public synchronized void send(Serializable message) throws IOException {
        out.writeObject(message);
        out.reset();
        out.flush();
    }

    /** Waits at most so long for each byte of the next message; 0 is for ever. */
    public Object receive(int timeoutMillis) throws IOException {
        socket.setSoTimeout(timeoutMillis);
        try {
            return in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException("The peer runs another version of the plugin", e);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
