package io.github.mrmaven.worker.driver;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.worker.engine.LocalEngine;
import io.github.mrmaven.worker.engine.ScenarioSettings;
import io.github.mrmaven.worker.storage.Stager;
import io.github.mrmaven.worker.storage.Storage;
import io.github.mrmaven.worker.task.ProjectLoaders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;

/** One run of a scenario: restores its input, runs its steps, and leaves the JVM as it was. */
public record ScenarioRun(Request.Run request, Consumer<String> progress) {

    public RunResult run() throws IOException, InterruptedException {
        new Stager(request.input(), progress).stage();
        emptyFolder(Path.of("").toAbsolutePath());
        emptyFolder(Files.createDirectories(LocalEngine.scratch()));
        long inputBytes =
                request.input().uploads().stream().mapToLong(Upload::size).sum();
        ScenarioSettings.use(List.of(LocalEngine.defaults(inputBytes), request.settings()));
        RunResult result;
        try (JobLog log = new JobLog(Path.of(request.logFile()), request.expectedFailure())) {
            result = runSteps(log);
        }
        if (result.stuck() == null) {
            Storage.open(request.input().site()).markRun(request.runId());
        }
        return result;
    }

    private RunResult runSteps(JobLog log) throws IOException, InterruptedException {
        long deadline =
                request.timeoutSeconds() == 0 ? Long.MAX_VALUE : TimeUnit.SECONDS.toMillis(request.timeoutSeconds());
        Patience patience = new Patience(deadline, progress);
        List<StepResult> steps = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        boolean spoiled = false;
        for (Step step : request.steps()) {
            log.beginStep(steps.size() + 1, step);
            JvmDefaults defaults = new JvmDefaults();
            try (ProjectLoaders loaders =
                    ProjectLoaders.open(request.input().site().classpath())) {
                DriverRun driver = new DriverRun(step, loaders.main(), patience);
                Fault stuck = driver.run();
                StepResult result = driver.result(log.stderrTail());
                steps.add(result);
                warnings.addAll(driver.warnings());
                if (stuck != null) {
                    return new RunResult(steps, List.copyOf(warnings), stuck, false, true);
                }
                spoiled |= driver.spoiledTheJvm();
                // As the end of the driver's JVM would: completes its open files and honours deleteOnExit.
                closeFileSystems();
                if (result.failed()) {
                    break;
                }
            } finally {
                defaults.restore();
            }
        }
        return new RunResult(steps, List.copyOf(warnings), null, log.sawExpectedText(), spoiled);
    }

    private static void closeFileSystems() {
        try {
            FileSystem.closeAll();
        } catch (IOException e) {
            // Hadoop's own shutdown hook only logs this too; the streams of a failed task often can't be completed.
            e.printStackTrace(System.out);
        }
    }

    private static void emptyFolder(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
