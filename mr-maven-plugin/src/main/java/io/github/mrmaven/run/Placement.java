package io.github.mrmaven.run;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.plan.Layout;
import io.github.mrmaven.plan.Output;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.JobResult;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.protocol.Variant;
import io.github.mrmaven.text.SlashPaths;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a scenario's requests for the running engine. The stand-ins of the {@code planned} layout give way to the
 * {@code real} folders here.
 */
public record Placement(Scenario scenario, Location location, Layout planned, Layout real) {
    /** A plain name that no other scenario has, however its own is spelt. */
    public static String folderName(Scenario scenario) {
        return Words.abbreviate(scenario.id().replace('/', '.'), 80).replaceAll("[^A-Za-z0-9._-]", "-") + "-"
                + new Digest().add(scenario.id()).hex().substring(0, 12);
    }

    public String path(String path) {
        return path.replace(planned.base(), real.base()).replace(planned.home(), real.home());
    }

    private String text(String text) {
        return path(text.replace(planned.fileSystem(), real.fileSystem()));
    }

    Request.Stage stage(List<Upload> uploads) {
        return new Request.Stage(
                location,
                uploads.stream().map(file -> file.to(path(file.destination()))).toList(),
                scenario.folders().stream().map(this::path).toList(),
                real.work());
    }

    public Request.Run run(
            List<Upload> uploads, String runId, Path log, long timeoutSeconds, @Nullable Variant variant) {
        List<Step> steps = Step.filled(scenario.steps(), this::text);
        Map<String, String> settings = new LinkedHashMap<>();
        scenario.settings().forEach((key, value) -> settings.put(key, text(value)));
        List<String> outputs = outputs().map(output -> path(output.path())).toList();
        String stdout = outputs.contains(real.stdout()) ? real.stdout() : null;
        Request.Watch watch =
                new Request.Watch(FileNames.text(log), timeoutSeconds, scenario.expectedFailure(), stdout);
        return new Request.Run(
                stage(uploads), runId, steps, settings, outputs, scenario.newOutput(), watch, variant, null, null);
    }

    public Request.Fetch fetch(String runId, Path folder, List<JobResult> jobs) {
        Map<String, String> outputs = new LinkedHashMap<>();
        outputs()
                .forEach(output ->
                        outputs.put(FileNames.text(FileNames.resolve(folder, output.name())), path(output.path())));
        // A job that declares no outputs has said that none is to be checked.
        boolean unchecked = outputs.isEmpty() || scenario.newOutput() != null;
        return new Request.Fetch(location, runId, outputs, unchecked ? List.of() : watched(jobs));
    }

    /** Only with the real home is it certain which fixed outputs {@code mr.output} holds. */
    void refuseOutputsBesideNew() {
        Optional<Output> fixed =
                scenario.newOutput() == null ? Optional.empty() : outputs().findFirst();
        if (fixed.isPresent()) {
            throw new UserError(
                    scenario.id() + " " + Layout.needsConsent(path(fixed.get().path())));
        }
    }

    /** A fixed output is moved away after the run, which must not happen to {@code mr.output}. */
    private Stream<Output> outputs() {
        String newOutput = scenario.newOutput();
        String kept = scenario.newOutputPath();
        if (newOutput == null || kept == null) {
            return scenario.outputs().stream();
        }
        for (Output output : scenario.outputs()) {
            String fixed = path(output.path());
            boolean held = SlashPaths.isAtOrBelow(fixed, kept);
            if (!held && SlashPaths.isAtOrBelow(kept, fixed)) {
                throw new UserError("mr.output, " + newOutput + ", is below the job's output " + fixed
                        + ", which is moved away after the run. Name that folder itself, or one outside it.");
            }
            if (held && !real.isAddressOf(newOutput)) {
                throw new UserError("mr.output, " + newOutput + ", may or may not hold the job's output " + fixed
                        + ". If it does, write it as " + real.fileSystem() + kept + "; if not, name another folder.");
            }
        }
        return scenario.outputs().stream().filter(output -> !SlashPaths.isAtOrBelow(path(output.path()), kept));
    }

    /** What the last job leaves outside the scratch folder is a result, as in a chain that ends in args[1] + "_sorted". */
    private List<String> watched(List<JobResult> jobs) {
        Stream<String> last = folders(jobs.subList(Math.max(0, jobs.size() - 1), jobs.size()))
                .filter(folder -> folder.startsWith("/") && !SlashPaths.isAtOrBelow(folder, real.work()));
        return Stream.concat(Stream.of(real.output()), last).distinct().toList();
    }

    private static Stream<String> folders(List<JobResult> jobs) {
        return jobs.stream().flatMap(job -> Stream.ofNullable(job.format())).map(JobResult.Format::path);
    }

    /** The uncovered files as they would be declared, without what earlier jobs left beside the output for later ones. */
    List<String> results(List<String> uncovered, List<JobResult> jobs) {
        List<String> watched = watched(jobs);
        List<String> steps = folders(jobs)
                .filter(folder -> folder.startsWith("/") && !SlashPaths.isAtOrBelow(folder, real.output()))
                .toList();
        return uncovered.stream()
                .filter(file -> depthOfHolder(file, watched) >= depthOfHolder(file, steps))
                .map(file -> file.startsWith(real.output())
                        ? "@{mr.output}" + file.substring(real.output().length())
                        : file)
                .toList();
    }

    /** Where the jobs' folders are nested, a file is of the innermost. */
    private static int depthOfHolder(String file, List<String> folders) {
        return folders.stream()
                .filter(folder -> SlashPaths.isAtOrBelow(file, folder))
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }
}
