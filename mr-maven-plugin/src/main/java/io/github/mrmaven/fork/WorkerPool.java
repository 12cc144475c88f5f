package io.github.mrmaven.fork;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.ForkKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts workers, and hands an idle one to the next request that needs the same kind. */
final class WorkerPool {

    private final Path folder;
    private final HadoopJars hadoop;
    private final Consumer<ForkedJvm> guard;
    private final Map<Worker, Path> started = new LinkedHashMap<>();
    private int lastNumber;

    private final Map<Worker, List<Object>> pooled = new LinkedHashMap<>();
    private final Map<Worker, List<String>> stampsAtStart = new HashMap<>();
    private final Set<Worker> busy = new HashSet<>();

    private final @Nullable KeptJvms kept;
    private @Nullable Worker resident;

    WorkerPool(Path engineFolder, HadoopJars hadoop, @Nullable KeptJvms kept, Consumer<ForkedJvm> guard) {
        this.kept = kept;
        folder = engineFolder;
        this.hadoop = hadoop;
        this.guard = guard;
    }

    /** What makes two workers interchangeable. No record, for a cold JVM is slow to link a record's equals. */
    private static List<Object> kind(ForkOptions options, boolean forDrivers) {
        JvmSetup setup = options.worker();
        return List.of(
                setup.kind(),
                setup.classpath(),
                setup.siteJars(),
                setup.arguments(),
                setup.environment(),
                options.jvm().launcher(),
                options.tuning(),
                options.workerArguments(forDrivers));
    }

    synchronized Worker acquire(ForkOptions options, boolean forDrivers) throws IOException {
        List<Object> kind = kind(options, forDrivers);
        Optional<Worker> idle = pooled.keySet().stream()
                .filter(worker -> kind.equals(pooled.get(worker)) && !busy.contains(worker) && worker.jvm.isAlive())
                .findFirst();
        List<String> stamps = ForkOptions.stamps(options.workerArguments(forDrivers));
        if (idle.isPresent() && !stamps.equals(stampsAtStart.get(idle.get()))) {
            idle.get().end(true);
            idle = Optional.empty();
        }
        Worker worker = idle.isPresent() ? idle.get() : residentOrNew(options, options.workerArguments(forDrivers));
        return take(worker, kind, stamps);
    }

    /** The new one has the folder of the one that has ended, for a step may hand on a path in it. */
    synchronized Worker replace(Worker ended, ForkOptions options) throws IOException {
        busy.remove(ended);
        Path home = forget(ended);
        List<String> arguments = options.workerArguments(true);
        return take(
                home == null ? residentOrNew(options, arguments) : start(options, arguments, home),
                kind(options, true),
                ForkOptions.stamps(arguments));
    }

    private Worker take(Worker worker, List<Object> kind, List<String> stamps) {
        stampsAtStart.put(worker, stamps);
        pooled.put(worker, kind);
        busy.add(worker);
        return worker;
    }

    /** Gives its folder, unless it is the resident. */
    private @Nullable Path forget(Worker worker) {
        pooled.remove(worker);
        stampsAtStart.remove(worker);
        return started.remove(worker);
    }

    synchronized void release(Worker worker) {
        busy.remove(worker);
    }

    /** A worker that no other request will get. */
    synchronized Worker dedicated(ForkOptions options) throws IOException {
        return start(options, options.workerArguments(false));
    }

    /** A debugger or an agent needs a fresh JVM, and there is only one resident. */
    private Worker residentOrNew(ForkOptions options, List<String> arguments) throws IOException {
        boolean suits =
                options.worker().kind() == ForkKind.EMBEDDED_WORKER && arguments.equals(options.workerArguments(false));
        if (kept == null || !suits || (resident != null && (resident.jvm.isAlive() || busy.contains(resident)))) {
            return start(options, arguments);
        }
        resident = new Worker(
                new Launcher(options, kept.folder.resolve(KeptJvms.WORKER), kept), hadoop.client(), arguments);
        return resident;
    }

    private Worker start(ForkOptions options, List<String> arguments) throws IOException {
        lastNumber++;
        return start(options, arguments, folder.resolve("worker-" + lastNumber));
    }

    private Worker start(ForkOptions options, List<String> arguments, Path home) throws IOException {
        Worker worker = new Worker(new Launcher(options, home, null), hadoop.client(), arguments);
        started.put(worker, home);
        guard.accept(worker.jvm);
        return worker;
    }

    synchronized void endDriverWorkers(ForkOptions options) throws IOException {
        for (Map.Entry<Worker, List<Object>> worker : pooled.entrySet()) {
            if (worker.getValue().equals(kind(options, true))) {
                worker.getKey().end(true);
            }
        }
    }

    synchronized void endPooled() throws IOException {
        for (Worker worker : pooled.keySet()) {
            worker.dismiss();
        }
    }

    synchronized void killAll() {
        started.keySet().forEach(worker -> worker.jvm.kill());
    }

    synchronized void forgetEnded() throws IOException {
        for (Worker worker : List.copyOf(started.keySet())) {
            if (!worker.jvm.isAlive()) {
                worker.end(false);
                FileTree.delete(requireNonNull(forget(worker)));
            }
        }
    }
}
