package io.github.mrmaven.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ReversedLinesFileReader;

/** A running child JVM. It ends by itself as soon as our end of its standard input closes. */
final class ForkedJvm {
    private static final long POLL_MILLIS = 4;
    private static final Duration EXIT_PATIENCE = Duration.ofSeconds(7);
    private static final int LOG_TAIL_LINES = 12;

    private final String name;
    private final Path home;
    private final Process process;

    ForkedJvm(String name, ProcessBuilder command, Path home) throws IOException {
        this.name = name;
        this.home = home;
        process =
                command.redirectErrorStream(true).redirectOutput(log().toFile()).start();
    }

    private Path log() {
        return home.resolve("jvm.log");
    }

    /** The line in which the JVM's debug agent tells its address, once it has. */
    Optional<String> debuggerAddress() throws IOException {
        return new String(Files.readAllBytes(log()), UTF_8)
                .lines()
                .filter(line -> line.startsWith("Listening for transport"))
                .findFirst();
    }

    /** Waits until the JVM is ready; a patience of zero is for ever. */
    int awaitPort(Duration patience) throws IOException, InterruptedException {
        Path portFile = home.resolve(Launch.PORT_FILE);
        long start = System.nanoTime();
        while (!Files.exists(portFile)) {
            if (process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                throw failure("did not start");
            }
            if (!patience.isZero() && System.nanoTime() - start > patience.toNanos()) {
                kill();
                throw failure("was not ready after " + patience.toSeconds() + " s");
            }
        }
        return Integer.parseInt(Files.readString(portFile));
    }

    /** An error that says how the JVM ended, with the last lines that it printed. */
    UserError failure(String what) throws IOException, InterruptedException {
        String status = process.waitFor(1, TimeUnit.SECONDS) ? " (exit code " + process.exitValue() + ")" : "";
        try (ReversedLinesFileReader lines = ReversedLinesFileReader.builder()
                .setPath(log())
                .setCharset(UTF_8)
                .get()) {
            String tail = lines.toString(LOG_TAIL_LINES).stripTrailing();
            return new UserError(
                    name + " " + what + status + "." + (tail.isEmpty() ? "" : " The end of " + log() + ":\n" + tail));
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Has this JVM end {@code other} too, should Maven be killed. */
    void guard(ForkedJvm other) {
        order(Launch.GUARD_ORDER + other.process.pid());
    }

    /** Lets the shutdown hooks run first. */
    void exit() throws InterruptedException {
        order(Launch.EXIT_ORDER);
        process.waitFor(EXIT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        kill();
    }

    void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private synchronized void order(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException gone) {
            // Whoever needs the JVM next reports its end.
        }
    }
}
