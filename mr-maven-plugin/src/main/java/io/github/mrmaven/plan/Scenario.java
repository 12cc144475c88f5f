package io.github.mrmaven.plan;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.ShakeKind;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.Upload.Conversion;
import io.github.mrmaven.text.SlashPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One set of data for a job, with every placeholder filled in.
 *
 * @param folder holds its {@code expected/}; null for a run on real data, which has nothing to check
 * @param data its {@code input/}, or what takes the place of that; null for data that is read in place
 * @param folders the HDFS folders that exist when it starts
 * @param counters expected values by {@code GROUP.NAME}
 * @param newOutput the URI of {@code mr.output}, which takes the place of all outputs but the fixed ones
 * @param mavenProperties those that filled its placeholders, for want of a {@code param.}
 * @param warnings about what its files and configuration leave unchecked
 */
public record Scenario(
        String job,
        String name,
        @Nullable Path folder,
        @Nullable Path data,
        List<Step> steps,
        Map<String, String> settings,
        List<InputFile> inputs,
        List<String> folders,
        List<Output> outputs,
        Map<String, Long> counters,
        @Nullable String expectedFailure,
        @Nullable String newOutput,
        Set<ShakeKind> shakeExcludes,
        Map<String, String> mavenProperties,
        List<String> warnings) {
    public static final String ADHOC = "adhoc";

    /** The start of the warning that a second execution replaces the results of the first. */
    public static final String RUN_TWICE = "This build runs job ";

    /**
     * One file to stage.
     *
     * @param name as messages show it
     * @param relative its path below the input folder
     * @param from the file or folder below that which its {@code <input>} names
     */
    public record InputFile(
            Path source,
            String name,
            String relative,
            String from,
            String destination,
            @Nullable Conversion conversion) {

        public InputFile at(Path otherSource) {
            return new InputFile(otherSource, name, relative, from, destination, conversion);
        }
    }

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

    /** Those of its {@link #paths} outside its own folder. Which outputs {@code mr.output} holds is known only on the cluster. */
    public Stream<String> fixedPaths(Layout layout) {
        return paths().filter(layout::isFixed)
                .filter(path -> newOutput == null
                        || outputs.stream().noneMatch(output -> output.path().equals(path)));
    }

    /** {@code mr.output} without its file system. */
    public @Nullable String newOutputPath() {
        return newOutput == null ? null : SlashPaths.resolve("/", SlashPaths.withoutFileSystem(newOutput));
    }

    /** One that is known by its name alone. */
    public static Scenario named(String job, String name) {
        return new Scenario(
                job, name, null, null, List.of(), Map.of(), List.of(), List.of(), List.of(), Map.of(), null, null,
                Set.of(), Map.of(), List.of());
    }

    public Scenario renamed(String newName) {
        return with(newName, inputs, warnings);
    }

    public Scenario withInputs(List<InputFile> newInputs) {
        return with(name, newInputs, warnings);
    }

    public Scenario withWarnings(List<String> more) {
        return with(
                name, inputs, Stream.concat(warnings.stream(), more.stream()).toList());
    }

    private Scenario with(String newName, List<InputFile> newInputs, List<String> newWarnings) {
        return new Scenario(
                job,
                newName,
                folder,
                data,
                steps,
                settings,
                newInputs,
                folders,
                outputs,
                counters,
                expectedFailure,
                newOutput,
                shakeExcludes,
                mavenProperties,
                newWarnings);
    }

    /** The arguments and the settings' values. */
    public List<String> givenTexts() {
        return Stream.concat(steps.stream().flatMap(step -> step.args().stream()), settings.values().stream())
                .toList();
    }

    public boolean usesTests() {
        return steps.stream().anyMatch(Step::testScope);
    }

    public boolean isAdhoc() {
        return folder == null;
    }

    public Path expectedFolder() {
        return requireNonNull(folder).resolve("expected");
    }
}
