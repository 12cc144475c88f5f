package io.github.mrmaven.plan;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.text.ByteText;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Plans the selected scenarios of one module. The {@code adhocInput} is an absolute path or a Hadoop URI. */
public record Planner(
        Path projectFolder,
        Selection selection,
        @Nullable String adhocInput,
        @Nullable String adhocOutput,
        Layout layout,
        Function<String, @Nullable String> mavenProperties) {
    private static final Pattern HADOOP_URI = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*");

    public static Path scenariosRoot(Path projectFolder) {
        return projectFolder.resolve("src/test/mr");
    }

    public static boolean isHadoopUri(String text) {
        return HADOOP_URI.matcher(text).matches();
    }

    /** The {@code job/scenario} of every scenario folder in a module. */
    public static List<String> scenarioIds(Path projectFolder) throws IOException {
        Path root = scenariosRoot(projectFolder);
        return candidates(root).stream()
                .filter(folder -> !Uncheck.apply(Planner::isSharedData, root, folder))
                .map(folder -> FileNames.relative(root, folder))
                .toList();
    }

    /** All that a module's {@code scenario.properties} files say, unparsed. */
    public static String settingsText(Path projectFolder) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path scenario : candidates(scenariosRoot(projectFolder))) {
            Path file = scenario.resolve(ScenarioProperties.FILE_NAME);
            text.append(Files.isRegularFile(file) ? ByteText.decode(Files.readAllBytes(file)) + "\n" : "");
        }
        return text.toString();
    }

    static List<Path> candidates(Path root) throws IOException {
        List<Path> candidates = new ArrayList<>();
        for (Path job : folders(root)) {
            candidates.addAll(folders(job));
        }
        return candidates;
    }

    private static List<Path> folders(Path parent) throws IOException {
        return FileTree.children(parent).stream()
                .filter(child -> Files.isDirectory(child) && FileTree.isNotLitter(FileTree.name(child)))
                .toList();
    }

    /** Throws one error that lists every problem, those already in {@code problems} too. */
    public List<Scenario> plan(Element jobsElement, Problems problems) throws IOException {
        List<JobSpec> jobs = JobReader.read(jobsElement, problems);
        List<Scenario> scenarios = adhocInput == null
                ? planFolders(jobs, new UnreadFiles(projectFolder, jobsElement, mavenProperties), problems)
                : planAdhoc(jobs, adhocInput, problems);
        problems.throwIfAny();
        return scenarios;
    }

    private List<Scenario> planFolders(List<JobSpec> jobs, UnreadFiles unread, Problems problems) throws IOException {
        List<String> ids = jobs.stream().map(JobSpec::id).toList();
        for (Path folder : folders(scenariosRoot(projectFolder))) {
            String id = FileTree.name(folder);
            if (!ids.contains(id)
                    && !FileTree.files(folder, FileTree::isNotLitter).isEmpty()
                    && !isSharedData(scenariosRoot(projectFolder), folder)) {
                problems.add(
                        "src/test/mr/" + id,
                        "no <job> has this id, so its scenarios would never run. "
                                + Problems.closest(id, ids)
                                        .map(meant -> "Did you mean " + meant + "?")
                                        .orElse("Add the job to <jobs>, or remove the folder."));
            }
        }
        List<Scenario> scenarios = new ArrayList<>();

        for (JobSpec job : jobs) {
            List<Path> folders = new ArrayList<>(folders(FileNames.resolve(scenariosRoot(projectFolder), job.id())));
            folders.removeIf(folder -> Uncheck.apply(Planner::isSharedData, scenariosRoot(projectFolder), folder));
            if (folders.isEmpty()) {
                problems.add(
                        "job " + job.id(),
                        "it has no scenario. Put data in src/test/mr/" + job.id()
                                + Words.pasteable("/<scenario>/input, or run it with -Dmr.input=<path>."));
            }
            for (Path folder : folders) {
                if (selection.selects(job.id(), FileTree.name(folder))) {
                    Scenario scenario = new ScenarioPlanner(job, layout, null, mavenProperties, problems).plan(folder);
                    scenarios.add(scenario.withWarnings(unread.in(scenario)));
                }
            }
        }
        return scenarios;
    }

    /** True for a folder that holds what an {@code input.from} names, and nothing that makes a scenario. */
    private static boolean isSharedData(Path root, Path folder) throws IOException {
        // In a job's folder, input/ alone makes a scenario: one that has no golden files yet.
        boolean inJob = !root.equals(folder.getParent());
        if ((inJob && Files.exists(folder.resolve("input")))
                || Stream.concat(Stream.of(folder), folders(folder).stream())
                        .anyMatch(place -> Stream.of("expected", ScenarioProperties.FILE_NAME)
                                .map(place::resolve)
                                .anyMatch(Files::exists))) {
            return false;
        }
        for (Path scenario : candidates(root)) {
            Path file = scenario.resolve(ScenarioProperties.FILE_NAME);
            if (Files.isRegularFile(file)
                    && ScenarioProperties.read(file, toldLater -> {})
                            .inputFolder(scenario)
                            .startsWith(folder)) {
                return true;
            }
        }
        return false;
    }

    private List<Scenario> planAdhoc(List<JobSpec> jobs, String input, Problems problems) throws IOException {
        List<JobSpec> selected = jobs.stream()
                .filter(job -> selection.selects(job.id(), Scenario.ADHOC))
                .toList();
        if (selected.size() > 1) {
            problems.add(
                    "mr.input",
                    "it runs one job, but these are selected: "
                            + selected.stream().map(JobSpec::id).collect(joining(", "))
                            + Words.pasteable(". Choose with -Dmr.only=<job>."));
        }
        if (selected.size() != 1) {
            return List.of();
        }
        if (input.startsWith("hdfs:") && layout.fileSystem().equals(Location.EMBEDDED_FILE_SYSTEM)) {
            problems.add(
                    "mr.input",
                    input
                            + Words.pasteable(
                                    " is out of an embedded engine's reach. Add -Dmr.engine=cluster, or give a local path."));
        }
        ScenarioPlanner planner = new ScenarioPlanner(selected.get(0), layout, adhocOutput, mavenProperties, problems);
        return List.of(isHadoopUri(input) ? planner.planAdhocInPlace(input) : planner.planAdhoc(Path.of(input)));
    }
}
