package io.github.mrmaven.fork;

import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The JVMs of one module's build, started when first needed and shared by its goals. It also locks the module. */
public final class Engine implements Closeable {
    /** How long a worker that has a time limit may be silent. It reports every second while it can. */
    private static final Duration SILENCE = Duration.ofSeconds(60);

    private final FileChannel lock;
    private final Path folder;
    private final HadoopJars hadoop;
    private final Consumer<String> console;
    private final EmbeddedHdfs hdfs;
    private final Deque<Worker> idle = new ArrayDeque<>();
    /** A worker's index here names its folder. */
    private final List<Worker> started = new ArrayList<>();

    /** Waits while another build uses the same folder. */
    public Engine(Path engineFolder, HadoopJars hadoop, Consumer<String> console) throws IOException {
        this.console = console;
        this.hadoop = hadoop;
        lock = FileChannel.open(
                Files.createDirectories(engineFolder).resolve("lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            console.accept("Waiting for another build of this module to finish");
            lock.lock();
        }
        folder = PlainPath.to(engineFolder);
        hdfs = new EmbeddedHdfs(folder, hadoop);
    }

    public String storageId() throws IOException {
        return hdfs.storageId();
    }

    /** Starts HDFS and a first worker side by side, and waits for HDFS. */
    public int startHdfs(ForkOptions options, boolean forDrivers) throws IOException, InterruptedException {
        hdfs.start(options);
        release(acquire(options, forDrivers));
        return hdfs.port(options);
    }

    public <R extends Serializable> R call(Request<R> request, ForkOptions options, Consumer<String> progress)
            throws IOException, InterruptedException {
        Worker worker = acquire(options, request instanceof Request.Run);
        boolean limited = request instanceof Request.Run run && run.timeoutSeconds() > 0;
        try {
            if (request instanceof Request.Run && !options.debugArguments().isEmpty()) {
                worker.announceDebugger(console);
            }
            R reply = worker.call(request, limited ? SILENCE : Duration.ZERO, progress);
            if (reply instanceof RunResult result && result.workerSpoiled()) {
                worker.end(options.needsOwnDriverWorker());
            }
            return reply;
        } finally {
            release(worker);
        }
    }

    /** Ends the workers that carry an agent, so that its data is written before the next plugin reads it. */
    public synchronized void driversDone(ForkOptions options) throws IOException, InterruptedException {
        for (Worker worker : started) {
            if (options.needsOwnDriverWorker() && worker.arguments.equals(options.workerArguments(true))) {
                worker.end(true);
            }
        }
    }

    private synchronized Worker acquire(ForkOptions options, boolean forDrivers) throws IOException {
        List<String> arguments = options.workerArguments(forDrivers);
        idle.removeIf(worker -> !worker.jvm.isAlive());
        for (Worker worker : idle) {
            if (worker.arguments.equals(arguments)) {
                idle.remove(worker);
                return worker;
            }
        }
        Worker worker = new Worker(
                new Launcher(options, folder.resolve("worker-" + (started.size() + 1))), hadoop.client(), arguments);
        started.add(worker);
        hdfs.guard(worker.jvm);
        return worker;
    }

    private synchronized void release(Worker worker) {
        idle.push(worker);
    }

    @Override
    public synchronized void close() throws IOException {
        try (lock) {
            for (Worker worker : started) {
                worker.end(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            hdfs.stop();
        }
    }
}
