package io.github.mrmaven.plan;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.LocalPath;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.text.SlashPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a job with one scenario's folder, or with real data. */
record ScenarioPlanner(
        JobSpec job,
        Layout layout,
        @Nullable String newOutput,
        Function<String, @Nullable String> mavenProperties,
        Problems problems) {
    static final List<String> ENTRIES = List.of("input", "expected", ScenarioProperties.FILE_NAME);

    Scenario plan(Path folder) throws IOException {
        String name = FileTree.name(folder);
        String place = "src/test/mr/" + job.id() + "/" + name;
        checkEntries(folder, problem -> problems.add(place, problem));
        ScenarioProperties properties = ScenarioProperties.read(
                folder.resolve(ScenarioProperties.FILE_NAME),
                problem -> problems.add(place + "/" + ScenarioProperties.FILE_NAME, problem));
        if (job.outputs().isEmpty() && properties.counters().isEmpty() && properties.expectedFailure() == null) {
            problems.add(
                    place,
                    "the job has no outputs, so nothing would be checked. Add counter.GROUP.NAME=value to "
                            + ScenarioProperties.FILE_NAME + ".");
        }
        Path data = properties.inputFolder(folder);
        if (properties.inputFrom() != null && (!Files.isDirectory(data) || folder.startsWith(data))) {
            problems.add(
                    place + "/" + ScenarioProperties.FILE_NAME,
                    ScenarioProperties.INPUT_FROM + " names '" + properties.inputFrom() + "', which "
                            + (Files.isDirectory(data) ? "holds this scenario itself" : "is no folder")
                            + ". Give a folder of data relative to the scenario's, with slashes, such as ../small/input.");
            data = folder.resolve("input");
        }
        InputPlan inputs = new InputPlan(
                data,
                Objects.equals(data.getRoot(), folder.getRoot())
                        ? FileNames.relative(folder, data)
                        : FileNames.text(data),
                problem -> problems.add(place, problem));
        return plan(name, folder, properties, inputs, layout.placeholders());
    }

    Scenario planAdhoc(Path data) throws IOException {
        if (!Files.exists(data)) {
            problems.add("mr.input", data + " does not exist. Name a file, a folder or a Hadoop URI.");
        }
        InputPlan inputs = new InputPlan(data, data.toString(), problem -> problems.add("mr.input", problem));
        return plan(Scenario.ADHOC, null, ScenarioProperties.NONE, inputs, layout.placeholders());
    }

    Scenario planAdhocInPlace(String uri) throws IOException {
        if (job.inputs().stream().anyMatch(input -> input.to() != null || input.conversion() != null)) {
            problems.add(
                    "mr.input",
                    "a Hadoop URI is read in place, but the <inputs> of job " + job.id()
                            + " move or convert files. Give a local path.");
        }
        Map<String, String> paths = new HashMap<>(layout.placeholders());
        paths.put("mr.input", uri);
        return plan(Scenario.ADHOC, null, ScenarioProperties.NONE, null, paths);
    }

    private Scenario plan(
            String name,
            @Nullable Path folder,
            ScenarioProperties properties,
            @Nullable InputPlan inputs,
            Map<String, String> paths)
            throws IOException {
        Consumer<String> problem = text -> problems.add("scenario " + job.id() + "/" + name, text);
        Placeholders placeholders =
                new Placeholders(withNewOutput(paths), properties.params(), mavenProperties, problem, new TreeSet<>());
        List<Step> steps = Step.filled(job.steps(), arg -> argument(arg, placeholders));
        Map<String, String> settings = new LinkedHashMap<>();
        job.properties().forEach((key, value) -> settings.put(key, placeholders.fill(value)));
        properties.conf().forEach((key, value) -> {
            // Last in the map, so that it also wins over the job's setting under a deprecated name.
            settings.remove(key);
            settings.put(key, placeholders.fill(value));
        });
        List<Scenario.InputFile> files = List.of();
        List<String> folders = List.of(layout.work());
        if (inputs != null) {
            for (JobSpec.Input input : job.inputs()) {
                inputs.add(
                        input,
                        input.to() == null
                                ? SlashPaths.resolve(layout.input(), input.from())
                                : layout.resolve(placeholders.fill(input.to()), problem));
            }
            files = inputs.files();
            folders = inputs.folders(List.of(layout.input(), layout.work()));
        }
        List<String> staged = Stream.concat(folders.stream(), files.stream().map(Scenario.InputFile::destination))
                .toList();
        List<Output> outputs = new ArrayList<>();
        for (Output output : outputsBesideNew(placeholders)) {
            String path = layout.resolve(placeholders.fill(output.path()), problem);
            staged.stream()
                    .filter(input -> SlashPaths.isAtOrBelow(input, path))
                    .findFirst()
                    .ifPresent(input ->
                            problem.accept("the output " + output.path() + " is at or above " + LocalPath.spelled(input)
                                    + ", which exists before the job runs. Give it a <path> of its own."));
            outputs.add(new Output(output.name(), path, output.rules()));
        }
        Scenario scenario = new Scenario(
                job.id(),
                name,
                folder,
                inputs == null ? null : inputs.root,
                steps,
                settings,
                files,
                folders,
                outputs,
                properties.counters(),
                properties.expectedFailure(),
                newOutput,
                job.shakeExcludes(),
                placeholders.fromMaven(),
                Stream.concat(properties.warnings().stream(), placeholders.warningsAboutParams().stream())
                        .map(warning -> "src/test/mr/" + job.id() + "/" + name + "/" + ScenarioProperties.FILE_NAME
                                + ": " + warning)
                        .toList());
        return scenario.withWarnings(placeholders.warningsAboutProperties())
                .withWarnings(pathWarnings(scenario, placeholders));
    }

    /** {@code mr.output} takes the place of the outputs, but the drivers still write to their fixed paths. */
    private List<Output> outputsBesideNew(Placeholders placeholders) {
        return job.outputs().stream()
                .filter(output -> newOutput == null
                        || (!output.path().startsWith("@{mr.output}")
                                && layout.isFixed(layout.resolve(placeholders.fill(output.path()), unused -> {}))))
                .toList();
    }

    private List<String> pathWarnings(Scenario scenario, Placeholders placeholders) {
        List<String> warnings = new ArrayList<>();
        List<String> paths = Stream.concat(
                        job.inputs().stream().flatMap(input -> Stream.ofNullable(input.to())),
                        job.outputs().stream().map(Output::path))
                .toList();
        Stream.concat(
                        paths.stream()
                                .filter(path -> placeholders.fill(path).contains("\\")
                                        && LocalPath.stored(placeholders.fill(path))
                                                .isEmpty()),
                        job.steps().stream()
                                .flatMap(step -> step.args().stream())
                                .filter(arg -> arg.matches("(?s).*@\\{mr\\.\\w+}\\\\.*")))
                .forEach(path -> warnings.add("job " + job.id() + ": to HDFS the backslash in " + path
                        + " is part of a name. Write / in its place."));
        for (JobSpec.Input input : job.inputs()) {
            String to = Objects.toString(input.to(), "");
            if (to.matches("(?s)@\\{mr\\.\\w+}[^/\\\\@].*")
                    && scenario.givenTexts().stream().noneMatch(text -> text.contains(placeholders.fill(to)))) {
                warnings.add("job " + job.id() + ": " + to
                        + " is beside that folder, and no argument names it. Put a / after the brace.");
            }
        }
        return warnings;
    }

    private Map<String, String> withNewOutput(Map<String, String> paths) {
        Map<String, String> all = new HashMap<>(paths);
        if (newOutput != null) {
            all.put("mr.output", newOutput);
        }
        return all;
    }

    private static String argument(String arg, Placeholders placeholders) {
        String filled = placeholders.fill(arg);
        if (filled.isEmpty() && !arg.isEmpty()) {
            placeholders.problems().accept("the <arg> " + arg + " is empty here. Give the placeholder a value.");
        }
        return filled;
    }

    /** A misspelt name would otherwise just be a scenario with no input, or no expectations. */
    private static void checkEntries(Path folder, Consumer<String> problems) throws IOException {
        String name = FileTree.name(folder);
        if (name.equals(Scenario.ADHOC)) {
            problems.accept("the name '" + Scenario.ADHOC + "' is kept for runs with mr.input. Rename the folder.");
        } else if (name.equals("input") || name.equals("expected")) {
            problems.accept(name + "/ belongs one level down, in a scenario's folder. Move it to <job>/<scenario>/"
                    + name + ".");
        }
        for (Path entry : FileTree.children(folder)) {
            String entryName = FileTree.name(entry);
            if (!ENTRIES.contains(entryName) && FileTree.isNotLitter(entryName)) {
                Problems.closest(entryName.replaceFirst("\\.txt$", ""), ENTRIES)
                        .filter(meant -> !Files.exists(folder.resolve(meant)))
                        .ifPresent(meant -> problems.accept(entryName + " is not read. Did you mean "
                                + (meant.contains(".") ? meant : "a folder " + meant + "/") + "?"));
            } else if (ENTRIES.contains(entryName) && Files.isDirectory(entry) == entryName.contains(".")) {
                problems.accept(entryName + " must be a "
                        + (entryName.contains(".") ? "file." : "folder. Put the file into one of that name."));
            }
        }
    }
}
