package io.github.mrmaven.worker.driver;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.worker.engine.Compute;
import io.github.mrmaven.worker.task.ProjectLoaders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;

/** Runs drivers in order, up to the first that fails, each as if it had a JVM of its own. */
record StepChain(List<Step> steps, List<String> classpath, Compute compute, JobLog log) {

    RunResult run(Patience patience) throws IOException, InterruptedException {
        // The driver gets a file system of its own, with its own settings.
        FileSystem.closeAll();
        List<StepResult> results = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        boolean spoiled = false;
        for (Step step : steps) {
            log.beginStep(results.size() + 1, step);
            JvmDefaults defaults = new JvmDefaults();
            try (ProjectLoaders loaders = ProjectLoaders.open(classpath)) {
                DriverRun driver = new DriverRun(step, loaders.main(), compute, patience);
                Fault stuck = driver.run();
                StepResult result = driver.result(log.stderrTail());
                results.add(result);
                warnings.addAll(driver.warnings());
                if (stuck != null) {
                    return new RunResult(results, List.copyOf(warnings), stuck, false, true, null);
                }
                spoiled |= driver.spoiledTheJvm(result);
                // As the end of the driver's JVM would: completes its open files and honours deleteOnExit.
                closeFileSystems();
                if (result.failed()) {
                    break;
                }
            } finally {
                defaults.restore();
            }
        }
        return new RunResult(results, List.copyOf(warnings), null, log.sawExpectedText(), spoiled, null);
    }

    private static void closeFileSystems() {
        try {
            FileSystem.closeAll();
        } catch (IOException e) {
            // Hadoop's own shutdown hook only logs this too; the streams of a failed task often can't be completed.
            e.printStackTrace(System.out);
        }
    }
}
