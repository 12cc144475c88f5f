package io.github.mrmaven.plan;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.Upload.Conversion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One set of data for a job, with every placeholder filled in.
 *
 * @param folder holds its {@code expected/}; null for a run on real data, which has nothing to check
 * @param folders the HDFS folders that exist when it starts
 * @param counters expected values by {@code GROUP.NAME}
 * @param newOutput the URI of {@code mr.output}, which takes the place of the outputs
 */
public record Scenario(
        String job,
        String name,
        @Nullable Path folder,
        List<Step> steps,
        Map<String, String> settings,
        List<InputFile> inputs,
        List<String> folders,
        List<Output> outputs,
        Map<String, Long> counters,
        @Nullable String expectedFailure,
        @Nullable String newOutput) {

    public static final String ADHOC = "adhoc";

    /**
     * One file to stage.
     *
     * @param name as messages show it
     */
    public record InputFile(
            Path source,
            String name,
            String destination,
            @Nullable Conversion conversion) {}

    public String id() {
        return job + "/" + name;
    }

    /** Every HDFS path that the plugin writes or reads for it. */
    public Stream<String> paths() {
        return Stream.of(
                        folders.stream(),
                        inputs.stream().map(InputFile::destination),
                        outputs.stream().map(Output::path))
                .flatMap(paths -> paths);
    }

    public boolean isAdhoc() {
        return folder == null;
    }

    public Path expectedFolder() {
        return requireNonNull(folder).resolve("expected");
    }
}
