package io.github.mrmaven.sample;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.protocol.Trace;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.run.Placement;
import io.github.mrmaven.run.Runner;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Runs the job with probes in its classes, on its real data or on a part. */
record TracedRuns(Runner runner, Scenario scenario, Coverage coverage, Path folder) {
    /** A run, and what each of its workers saw. */
    record Traced(RunResult result, List<Trace> traces) {
        BitSet reached() {
            BitSet reached = new BitSet();
            traces.forEach(trace -> reached.or(trace.reached()));
            return reached;
        }

        <T> List<T> all(Function<Trace, Collection<T>> part) {
            return traces.stream().map(part).flatMap(Collection::stream).toList();
        }
    }

    /** The name is that of its folder, which has its log. */
    Traced run(String name, List<Upload> uploads, int unitSize, long timeoutSeconds)
            throws IOException, InterruptedException {
        Path own = folder.resolve(name);
        FileTree.delete(own);
        Files.createDirectories(own);
        Placement plain = runner.client.place(scenario.renamed(scenario.name() + "/sample"), true, false);
        Location probed = plain.location()
                .withClasspath(coverage.inPlaceOfOriginals(plain.location().classpath()));
        Request.Run request = new Placement(plain.scenario(), probed, plain.planned(), plain.real())
                .run(uploads, name, log(name), timeoutSeconds, null);
        RunResult result = runner.client.forks.run(
                request.traced(new Trace.Wish(FileNames.text(own), unitSize)), runner.client.progress(scenario));
        List<Trace> traces = new ArrayList<>();
        for (Path file : FileTree.files(own, entry -> entry.startsWith(Trace.FILE_PREFIX))) {
            traces.add(read(file));
        }
        return new Traced(result, traces);
    }

    Path log(String name) {
        return folder.resolve(name).resolve("job.log");
    }

    private static Trace read(Path file) throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return (Trace) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }
}
