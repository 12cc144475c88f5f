package io.github.mrmaven.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.mrmaven.files.AtomicFile;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Element;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.PrintedCommands;
import io.github.mrmaven.plan.Selection;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the drivers of one module under test.
 *
 * @param coordinates the plugin's group, artifact and version
 * @param jobs those that the module has already
 * @param bound the module runs the plugin's goals already
 */
public record Init(
        Path pom,
        Path classes,
        List<String> coordinates,
        Element jobs,
        boolean bound,
        PrintedCommands commands,
        Console console) {
    private static final String SCENARIO = "small";

    /** Gives how many drivers the {@code choice} fits, with those that have a job already. */
    public int run(@Nullable String choice, @Nullable Path data) throws IOException {
        if (data != null && !Files.exists(data)) {
            throw new UserError("mr.input, " + data + ", does not exist. Name a local file or folder.");
        }
        List<Driver> all = new DriverFinder(classes).drivers();
        Selection selection = new Selection(choice);
        // In the default package a full name is also the simple name of others.
        boolean fullName = all.stream().anyMatch(driver -> driver.className().equals(choice));
        List<Driver> chosen = all.stream()
                .filter(driver -> !fullName || driver.className().equals(choice))
                .filter(driver -> Stream.of(
                                driver.className(), driver.className().replace('$', '.'), driver.simpleName())
                        .anyMatch(name -> selection.selects(name, "")))
                .toList();
        Set<String> tested = texts(jobs, "mainClass").collect(toSet());
        List<Driver> untested = chosen.stream()
                .filter(driver -> !tested.contains(driver.className()))
                .toList();
        if (choice == null && all.size() > 1 && !untested.isEmpty()) {
            throw new UserError("There are " + all.size() + " drivers, so nothing was changed. Pick with "
                    + Words.shellQuote("-Dmr.driver=" + untested.get(0).simpleName())
                    + " (names or globs, separated by commas):"
                    + all.stream()
                            .map(driver ->
                                    "\n  " + driver.className() + (untested.contains(driver) ? "" : " (has a job)"))
                            .collect(joining()));
        }
        chosen.stream()
                .filter(driver -> !untested.contains(driver))
                .forEach(driver -> console.info(driver.className() + " has a job already."));
        if (!untested.isEmpty()) {
            add(untested, data);
        }
        return chosen.size();
    }

    public List<String> driverNames() throws IOException {
        return new DriverFinder(classes)
                .drivers().stream().map(Driver::className).toList();
    }

    private static Stream<String> texts(Element element, String name) {
        return element.name().equals(name)
                ? Stream.of(element.text())
                : element.children().stream().flatMap(child -> texts(child, name));
    }

    /** The POM changes last, so that a failure leaves a project that still builds. */
    private void add(List<Driver> drivers, @Nullable Path data) throws IOException {
        PomText text = new PomText(Files.readAllBytes(pom));
        String artifactId = coordinates.get(1);
        List<String> ids = new ArrayList<>(texts(jobs, "id").toList());
        int earlier = ids.size();
        List<String> advice = new ArrayList<>();
        for (Driver driver : drivers) {
            String id = freeId(driver, ids);
            JobDraft draft = new JobDraft(driver);
            if ((!jobs.children().isEmpty() || text.hasJobsInAProfile(artifactId)) && !text.hasJobs(artifactId)) {
                throw new UserError(
                        "The module's <jobs> are in a parent or a profile, so nothing was changed. Add this there:\n"
                                + PomText.lines(draft.job(id), "", "  ").collect(joining("\n")));
            }
            text.addJob(
                    draft.job(id),
                    artifactId,
                    List.of(
                            JobDraft.leaf("groupId", coordinates.get(0)),
                            JobDraft.leaf("artifactId", artifactId),
                            JobDraft.leaf("version", coordinates.get(2))));
            advice.add("Added the job " + id + " for " + driver.className() + ".");
            advice.addAll(makeScenario(id, draft, data));
            draft.notes.stream().distinct().forEach(note -> advice.add("  " + note));
        }
        if (!bound) {
            Element goals = new Element(
                    "goals",
                    "",
                    Stream.of("stage", "run", "fetch", "check")
                            .map(goal -> JobDraft.leaf("goal", goal))
                            .toList());
            text.addExecution(artifactId, List.of(goals));
        }
        // In place, so that it keeps its owner, its mode and any link to it.
        Files.write(pom, text.bytes());
        advice.forEach(console::info);
        // An accept of all jobs would take the others' outputs unread.
        PrintedCommands next = earlier == 0 && commands.qualifier().isEmpty()
                ? commands
                : commands.selecting(ids.subList(earlier, ids.size()));
        console.info("Next: " + next.of("verify")
                + ", which fails for want of golden files. Read the output in target/mr and, if it is right: "
                + next.of("mr:accept"));
    }

    private static String freeId(Driver driver, List<String> taken) {
        String name = driver.simpleName().toLowerCase(Locale.ROOT).replaceFirst("^_+", "");
        String id = Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? name : name + "-" + number)
                .filter(candidate -> !taken.contains(candidate))
                .findFirst()
                .orElseThrow();
        taken.add(id);
        return id;
    }

    private List<String> makeScenario(String id, JobDraft draft, @Nullable Path data) throws IOException {
        Path project = requireNonNull(pom.getParent());
        Path input = FileNames.resolve(Planner.scenariosRoot(project), id + "/" + SCENARIO + "/input");
        String shown = FileNames.relative(project, input);
        boolean empty = FileTree.files(input, FileTree::isNotLitter).isEmpty();
        if (data != null && empty) {
            for (Path file : Files.isDirectory(data) ? FileTree.files(data, FileTree::isNotLitter) : List.of(data)) {
                Path copy =
                        input.resolve(file.equals(data) ? requireNonNull(data.getFileName()) : data.relativize(file));
                Files.copy(
                        file,
                        Files.createDirectories(requireNonNull(copy.getParent()))
                                .resolve(copy.getFileName()));
            }
        } else if (empty && !Files.exists(input.resolve(".gitkeep"))) {
            Files.createFile(Files.createDirectories(input).resolve(".gitkeep"));
        }
        Path attributes = Planner.scenariosRoot(project).resolve(".gitattributes");
        if (!Files.exists(attributes)) {
            AtomicFile.write(
                    attributes, "# Jobs may see offsets and bytes, so Git must not convert line ends here.\n* -text\n");
        }
        List<String> advice = new ArrayList<>();
        if (data != null && !empty) {
            advice.add("  " + shown + " holds files already, so mr.input was not copied.");
        }
        if (data == null && empty && draft.inputNames.isEmpty()) {
            advice.add("  Put a little input in " + shown + ".");
        }
        draft.inputNames.stream()
                .filter(name -> !Files.exists(FileNames.resolve(input, name)))
                .forEach(name ->
                        advice.add("  Put a little input at " + shown + "/" + name + ", as a file or a folder."));
        return advice;
    }
}
