package io.github.mrmaven.sample;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.explain.RunJudge;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.files.OwnerOnly;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.StepResult;
import io.github.mrmaven.protocol.Trace;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.run.Runner;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Runs a job on real data, finds the sample, and saves it as a scenario. */
public final class Sampler {
    private static final String WHOLE = "whole";
    private static final String PART = "sample";
    private static final int MOST_IN_A_UNIT = 2000;
    /** Besides the run on all rows, the search may run on so many times as many, and on so many bytes more. */
    private static final int PASSES = 4;

    private static final int PASSES_FOR_A_FAILURE = 8;
    private static final long EXTRA_BYTES = 64 << 20;
    private static final long LEAST_TIMEOUT_SECONDS = 30;

    private final Runner runner;
    private final Scenario scenario;
    private final int most;
    private final Path folder;
    private final Consumer<String> progress;
    private int runs;

    /** The plan's one scenario is the real data. A sample has at {@code most} so many rows. */
    public Sampler(Runner runner, int most) {
        this.runner = runner;
        this.most = most;
        scenario = runner.plan.scenarios().get(0);
        folder = runner.plan.workspace().target().resolve("mr-sample");
        progress = runner.client.progress(scenario);
    }

    /** Placeholders that were filled by the {@code typed} properties keep their values. */
    public SampleReport save(String name, Set<String> typed) throws IOException, InterruptedException {
        Path target = FileNames.resolve(
                Planner.scenariosRoot(runner.plan.workspace().project()), scenario.job() + "/" + name);
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new UserError(
                    runner.plan.workspace().show(target)
                            + Words.pasteable(
                                    " exists, and mr:sample never overwrites a scenario. Name a new one with -Dmr.scenario=<name>."));
        }
        runner.requireCurrentClasses("sample");
        FileTree.delete(folder);
        // It holds parts of the real data.
        OwnerOnly.restrictIfAllowed(Files.createDirectories(folder));
        try {
            return sample(target, typed);
        } finally {
            // As large as the data.
            try (Stream<Path> entries = Files.walk(folder)) {
                // Not through a link, which a driver may have made.
                for (Path file : entries.filter(entry ->
                                !Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !entry.endsWith("job.log"))
                        .toList()) {
                    FileTree.delete(file);
                }
            }
        }
    }

    private SampleReport sample(Path target, Set<String> typed) throws IOException, InterruptedException {
        RealData data = new RealData(runner, scenario, folder.resolve("plain"));
        data.requireSomeText();
        ProjectCode code = runner.plan.code();
        Coverage coverage = new Coverage(
                Stream.concat(
                                Stream.of(code.classes()),
                                code.otherModules() == null ? Stream.empty() : code.related().stream())
                        .toList(),
                folder.resolve("classes"));
        TracedRuns traced = new TracedRuns(runner, scenario, coverage, folder);
        TracedRuns.Traced whole =
                traced.run(WHOLE, runner.fingerprints.uploads(scenario), unitSize(), runner.options.timeoutSeconds());
        Failure failure = new RunJudge(scenario, whole.result(), runner.reporter.remedies())
                .failure()
                .orElse(null);
        String log = runner.plan.workspace().show(traced.log(WHOLE));
        if (whole.result().stuck() != null) {
            throw new UserError("There is no sample, for " + SampleReport.text(requireNonNull(failure), log));
        }
        data.sort(whole.all(trace -> trace.uses().entrySet()), failure != null);
        Part part = new Part(data, traced, whole);
        RoaringBitmap rows = (failure == null ? part.covering() : part.failing())
                .orElseThrow(() -> new UserError(
                        "No sample of at most " + Words.count(most, "row") + " was found on which the job "
                                + (failure == null ? "succeeds" : "fails as it does on the whole data")
                                + Words.pasteable(". Allow more with -Dmr.sampleRows=<number>.")
                                + (failure == null ? "" : "\nOn the whole data, " + SampleReport.text(failure, log))));
        // The proof is a run of the very files that are saved.
        List<Scenario.InputFile> files = data.write(rows, part.folder());
        TracedRuns.Traced proof = part.run(files);
        if (!Symptom.of(proof.result())
                .map(Symptom::roughly)
                .equals(Symptom.of(whole.result()).map(Symptom::roughly))) {
            throw new UserError("The job ended differently in two runs on the same rows, so there is no sample. See "
                    + runner.plan.workspace().show(traced.log(PART)) + ".");
        }
        Map<String, String> params = new TreeMap<>(scenario.mavenProperties());
        params.keySet().retainAll(typed);
        SavedScenario.write(files, requireNonNull(scenario.data()), params, target);
        return new SampleReport(
                runner,
                scenario.renamed(FileTree.name(target)),
                target,
                new SampleReport.Size(
                        data.rows.count(),
                        rows.getCardinality(),
                        most,
                        relative(data.sideFiles),
                        relative(data.unread),
                        data.keepsUnread(),
                        List.copyOf(params.keySet())),
                coverage.of(whole.reached()),
                coverage.of(Draft.both(proof.reached(), whole.reached())),
                failure == null ? null : SampleReport.text(failure, log));
    }

    private static List<String> relative(List<Scenario.InputFile> files) {
        return files.stream().map(Scenario.InputFile::relative).toList();
    }

    private int unitSize() {
        return Math.min(MOST_IN_A_UNIT, Math.max(most, 16));
    }

    /** Searches and runs parts of the data. */
    private final class Part {
        private final RealData data;
        private final TracedRuns traced;
        private final TracedRuns.Traced whole;
        private final Lineage lineage;

        /** A side file may be large, and is in every part. */
        private final Map<Scenario.InputFile, Upload> wholeFiles = new HashMap<>();

        Part(RealData data, TracedRuns traced, TracedRuns.Traced whole) throws IOException {
            this.data = data;
            this.traced = traced;
            this.whole = whole;
            lineage = new Lineage(whole.all(Trace::extents), data.rows, unitSize());
            List<Upload> uploads = runner.fingerprints.uploads(scenario);
            IntStream.range(0, uploads.size())
                    .forEach(i -> wholeFiles.put(scenario.inputs().get(i), uploads.get(i)));
        }

        Path folder() {
            return folder.resolve("input");
        }

        Optional<RoaringBitmap> covering() throws IOException, InterruptedException {
            Search search = search(
                    whole.reached(),
                    PASSES,
                    run -> Optional.of(run.reached())
                            .filter(unused -> Symptom.of(run.result()).isEmpty()));
            search.complete();
            return search.draft().sample();
        }

        /** Few rows often fail for a like reason of their own, so the very same failure is tried first. */
        Optional<RoaringBitmap> failing() throws IOException, InterruptedException {
            Search exact = failingLike(UnaryOperator.identity());
            exact.followTrace();
            if (exact.draft().missed().isEmpty()) {
                return exact.draft().sample();
            }
            Search rough = failingLike(Symptom::roughly);
            rough.complete();
            return rough.draft()
                    .sample()
                    .filter(unused -> rough.draft().missed().isEmpty());
        }

        private Search failingLike(UnaryOperator<Symptom> view) {
            BitSet goal = new BitSet();
            goal.set(Trace.FAILURE);
            Optional<Symptom> wanted = Symptom.of(whole.result()).map(view);
            return search(goal, PASSES_FOR_A_FAILURE, run -> {
                Optional<Symptom> symptom = Symptom.of(run.result()).map(view);
                return symptom.equals(wanted)
                        ? Optional.of(goal)
                        : symptom.isEmpty() ? Optional.of(new BitSet()) : Optional.empty();
            });
        }

        private Search search(BitSet goals, int passes, Function<TracedRuns.Traced, Optional<BitSet>> judge) {
            Rows rows = data.rows;
            long bytes = rows.sources.stream()
                    .mapToLong(source -> FileTree.size(source.lines().file))
                    .sum();
            long extra = EXTRA_BYTES / Math.max(1, bytes / rows.count());
            long budget = (long) passes * rows.count() + extra;
            Draft draft = new Draft(
                    some -> {
                        progress.accept("trying part " + ++runs + " of the data, with "
                                + Words.count(some.getCardinality(), "row"));
                        return judge.apply(run(data.write(some, folder())));
                    },
                    rows,
                    lineage,
                    goals,
                    most,
                    budget);
            return new Search(draft, whole.all(Trace::witnesses), goals.get(Trace.FAILURE) ? budget : extra);
        }

        /** A job that iterates until it converges may never do so on a part. */
        TracedRuns.Traced run(List<Scenario.InputFile> files) throws IOException, InterruptedException {
            long wholeSeconds = TimeUnit.MILLISECONDS.toSeconds(whole.result().steps().stream()
                    .mapToLong(StepResult::millis)
                    .sum());
            List<Upload> uploads = new ArrayList<>();
            for (Scenario.InputFile file : files) {
                Upload unchanged = wholeFiles.get(file);
                uploads.addAll(unchanged == null ? runner.fingerprints.uploadsOf(List.of(file)) : List.of(unchanged));
            }
            return traced.run(PART, uploads, 0, LEAST_TIMEOUT_SECONDS + 2 * wholeSeconds);
        }
    }
}
