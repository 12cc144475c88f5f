package io.github.mrmaven.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.text.Platform;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Warns of files below {@code src/test/mr} that look like part of a test, and that nothing reads. */
final class UnreadFiles {
    private static final int LONGEST_LINK = 4096;
    private static final String LAYOUT =
            " is not read. A scenario is src/test/mr/<job>/<scenario>, with input/, expected/ and "
                    + ScenarioProperties.FILE_NAME + " directly in it.";

    private final Path projectFolder;
    /** By the folder that holds them, which is listed once for all its scenarios. */
    private final Map<Path, List<Path>> strays = new HashMap<>();

    /** The jobs and the settings as each scenario has them, once a stray file has made them needed. */
    private @Nullable List<String> configurations;

    private final Element jobs;

    private final Function<String, @Nullable String> mavenProperties;

    UnreadFiles(Path projectFolder, Element jobs, Function<String, @Nullable String> mavenProperties) {
        this.mavenProperties = mavenProperties;
        this.projectFolder = projectFolder;
        this.jobs = jobs;
    }

    /** In the folder of the jobs, or in a job's. */
    private List<String> amongFolders(Path parent, Scenario scenario) {
        List<Path> entries = strays.computeIfAbsent(
                parent,
                unused -> Uncheck.apply(FileTree::children, parent).stream()
                        .filter(entry -> stray(entry).isPresent() && !Uncheck.apply(this::isNamedByAny, entry))
                        .toList());
        return entries.stream()
                .filter(entry -> !isNamed(entry, scenario))
                .flatMap(entry -> stray(entry).stream())
                .toList();
    }

    List<String> in(Scenario scenario) throws IOException {
        Path folder = requireNonNull(scenario.folder());
        List<String> warnings = new ArrayList<>(amongFolders(Planner.scenariosRoot(projectFolder), scenario));
        warnings.addAll(amongFolders(requireNonNull(folder.getParent()), scenario));
        for (Path entry : FileTree.children(folder)) {
            boolean read = ScenarioPlanner.ENTRIES.contains(FileTree.name(entry)) && Files.exists(entry);
            if (!read && !isNamed(entry, scenario) && FileTree.isNotLitter(FileTree.name(entry))) {
                stray(entry)
                        .or(() -> nested(entry))
                        .or(() -> secondGoldenFolder(entry))
                        .or(() -> hasData(scenario) ? Optional.empty() : dataWithoutInput(entry))
                        .ifPresent(warnings::add);
            }
        }
        Path input = requireNonNull(scenario.data());
        if (!input.startsWith(folder.resolve("input"))
                && !files(folder.resolve("input")).isEmpty()) {
            warnings.add(show(folder.resolve("input")) + " is not read, for " + ScenarioProperties.INPUT_FROM
                    + " takes its place. Remove one or the other.");
        }
        Stream.of("expected", ScenarioProperties.FILE_NAME)
                .map(input::resolve)
                .filter(Files::exists)
                .forEach(misplaced ->
                        warnings.add(show(misplaced) + " is only staged as data. Move it up, beside input/."));
        unstaged(input, scenario)
                .ifPresent(file -> warnings.add("No <input> stages " + FileNames.relative(folder, file) + " of "
                        + scenario.id() + ". Add one with this <from>, or remove the file."));
        if (scenario.expectedFailure() != null
                && files(scenario.expectedFolder()).stream().anyMatch(file -> FileTree.size(file) > 0)) {
            warnings.add(scenario.id()
                    + " has expect.failure, so its golden files are never compared. Remove one or the other.");
        }
        return warnings;
    }

    private static boolean hasData(Scenario scenario) {
        Path data = requireNonNull(scenario.data());
        return Files.isRegularFile(data) || !files(data).isEmpty();
    }

    private static Optional<Path> unstaged(Path input, Scenario scenario) {
        if (scenario.inputs().stream().anyMatch(file -> file.from().isEmpty())) {
            return Optional.empty();
        }
        Set<Path> staged =
                scenario.inputs().stream().map(Scenario.InputFile::source).collect(toSet());
        return files(input).stream()
                .filter(file -> !staged.contains(file) && !isNamed(file, scenario))
                .findFirst();
    }

    /** A job may be given such a file by its local path. */
    private static boolean isNamed(Path entry, Scenario scenario) {
        return scenario.givenTexts().stream()
                .anyMatch(text -> Platform.slashes(text).contains(FileNames.text(entry)));
    }

    /** One scenario that reads a shared file explains it to the others, selected or not. */
    private boolean isNamedByAny(Path entry) throws IOException {
        if (configurations == null) {
            configurations = readConfigurations();
        }
        return configurations.stream().anyMatch(text -> text.contains(show(entry)));
    }

    private List<String> readConfigurations() throws IOException {
        List<String> texts = new ArrayList<>();
        for (Path scenario : Planner.candidates(Planner.scenariosRoot(projectFolder))) {
            // Its faults are reported where it is selected.
            ScenarioProperties settings =
                    ScenarioProperties.read(scenario.resolve(ScenarioProperties.FILE_NAME), problem -> {});
            String filled = new Placeholders(
                            Map.of(), settings.params(), mavenProperties, problem -> {}, new HashSet<>())
                    .fill(jobs + " " + settings);
            texts.add(Platform.slashes(filled));
        }
        return texts;
    }

    private Optional<String> stray(Path entry) {
        String name = FileTree.name(entry).toLowerCase(Locale.ROOT);
        if (!FileTree.isNotLitter(name)) {
            return Stream.of("expected", ScenarioProperties.FILE_NAME)
                            .map(entry::resolve)
                            .anyMatch(Files::exists)
                    ? Optional.of(show(entry) + " is not read, for its name starts with a dot. Rename or remove it.")
                    : Optional.empty();
        }
        if (!Files.exists(entry)) {
            return Optional.of(show(entry) + " is a link that leads nowhere. Mend or remove it.");
        }
        if (spellsAFolder(entry)) {
            return Optional.of(show(entry) + " is not read: it is a link that Git has checked out as text. Clone with"
                    + " core.symlinks=true, or put a folder in its place.");
        }
        boolean testFile = Files.isRegularFile(entry)
                && name.matches(
                        "(?s).*\\.properties(?:\\.txt)?|scenario\\.(?:prop\\w*|conf\\w*|cfg|ini)|expected.*|part-(?:[rm]-)?\\d+|part\\.txt");
        return testFile ? Optional.of(show(entry) + LAYOUT) : Optional.empty();
    }

    private static boolean spellsAFolder(Path entry) {
        try {
            long size = Files.isRegularFile(entry) ? Files.size(entry) : 0;
            return size > 0
                    && size < LONGEST_LINK
                    && FileNames.ifPath(Files.readString(entry))
                            .map(entry::resolveSibling)
                            .filter(Files::isDirectory)
                            .isPresent();
        } catch (IOException noText) {
            return false;
        }
    }

    private Optional<String> nested(Path folder) {
        return entries(folder).stream()
                .filter(entry -> ScenarioPlanner.ENTRIES.contains(FileTree.name(entry)))
                .findFirst()
                .map(entry -> show(entry) + LAYOUT);
    }

    private Optional<String> secondGoldenFolder(Path entry) {
        return FileTree.name(entry).matches("(?is)expected.*|.*[-_.]expected")
                        && !files(entry).isEmpty()
                ? Optional.of(show(entry) + LAYOUT)
                : Optional.empty();
    }

    /** The job would run on nothing, and its empty output could be accepted. */
    private Optional<String> dataWithoutInput(Path entry) {
        boolean notes = FileTree.name(entry).matches("(?i)(?:readme|notes|license).*|.*\\.(?:md|adoc|sh|py)");
        return notes ? Optional.empty() : Optional.of(show(entry) + LAYOUT);
    }

    private static List<Path> files(Path folder) {
        return entries(folder).stream().filter(Files::isRegularFile).toList();
    }

    private static List<Path> entries(Path folder) {
        try {
            return FileTree.descendants(folder, FileTree::isNotLitter);
        } catch (IOException | UserError unreadable) {
            // Whatever needs the folder reports that, and a build that does not need it stays green.
            return List.of();
        }
    }

    private String show(Path file) {
        return FileNames.relative(projectFolder, file);
    }
}
