package io.github.mrmaven.worker.sample;

import io.github.mrmaven.protocol.ForkKind;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.Trace;
import io.github.mrmaven.worker.agent.Agent;
import io.github.mrmaven.worker.process.RunContext;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The trace of the steps that this worker runs. Closing it writes the {@link Trace}. */
public record Tracing(Path file, Probes probes, @Nullable Recorder recorder, boolean needsWholeFiles)
        implements Closeable {
    public static Tracing begin(Request.Run run, Trace.Wish wish) throws IOException {
        int firstStep = run.earlier() == null ? 0 : run.earlier().steps().size();
        Probes probes = RunContext.current().put(new Probes());
        Recorder recorder = null;
        if (wish.unitSize() > 0) {
            Agent.become(ForkKind.SAMPLING_WORKER);
            EventLog log =
                    new EventLog(Path.of(wish.folder(), "events-" + firstStep), (long) firstStep << Integer.SIZE);
            recorder =
                    RunContext.current().put(new Recorder(probes, log, new InputFiles(run.input()), wish.unitSize()));
        }
        return new Tracing(
                Path.of(wish.folder(), Trace.FILE_PREFIX + firstStep),
                probes,
                recorder,
                run.input().uploads().stream()
                        .anyMatch(upload -> upload.conversion() != null
                                || upload.destination().endsWith(".bz2")));
    }

    /** In a SequenceFile or under bzip2, the start of a later split does not tell which line is next. */
    public Map<String, String> defaults() {
        return recorder != null && needsWholeFiles
                ? Map.of("mapreduce.input.fileinputformat.split.minsize", Long.toString(Long.MAX_VALUE / 2))
                : Map.of();
    }

    @Override
    public void close() throws IOException {
        Trace trace =
                recorder == null ? new Trace(probes.reached(), List.of(), List.of(), Map.of()) : recorder.finish();
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeObject(trace);
        }
    }
}
