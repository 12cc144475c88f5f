package io.github.mrmaven.goal;

import static java.util.stream.Collectors.joining;

import io.github.mrmaven.golden.GoldenWriter;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.Variant;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.run.Runner;
import io.github.mrmaven.run.Runner.Accepted.Progress;
import io.github.mrmaven.shake.Shake;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The goals that give verdicts on scenarios. */
public final class ScenarioGoals {
    private final Runner runner;
    private final Workspace workspace;
    private final GoalReport report;
    private final Console console;

    public ScenarioGoals(Runner runner, ReportPolicy policy, Console console) {
        this.runner = runner;
        this.console = console;
        workspace = runner.plan.workspace();
        String note = runner.client.forks.module().hadoop().substitution().orElse("");
        report = new GoalReport(runner.plan, runner.fingerprints, policy, note, console);
    }

    public void stage() throws IOException, InterruptedException {
        List<Runner.Staged> staged = runner.stage();
        List<ScenarioReport> reports =
                staged.stream().map(Runner.Staged::report).toList();
        reports.stream()
                .filter(ScenarioReport::failed)
                .forEach(failed -> console.warn(failed.id() + " could not be staged"));
        ToIntFunction<ToIntFunction<Request.Staged>> sum = count ->
                staged.stream().map(Runner.Staged::counts).mapToInt(count).sum();
        console.info("Staged " + Words.count(staged.size(), "scenario") + ": "
                + Words.count(sum.applyAsInt(Request.Staged::uploaded), "file") + " uploaded, "
                + Words.number(sum.applyAsInt(Request.Staged::unchanged)) + " unchanged, "
                + Words.number(sum.applyAsInt(Request.Staged::removed)) + " removed");
        report.announceIfFailed(reports);
    }

    void run() throws IOException, InterruptedException {
        List<ScenarioReport> reports;
        try {
            reports = runner.run();
        } finally {
            runner.client.forks.driversDone();
        }
        report.announceIfFailed(reports);
    }

    public void fetch() throws IOException, InterruptedException {
        List<Runner.Fetched> fetched = runner.fetch();
        console.info("Fetched "
                + Words.count(fetched.stream().mapToInt(Runner.Fetched::files).sum(), "file") + " to "
                + workspace.show(workspace.target().resolve("mr")));
        report.announceIfFailed(fetched.stream().map(Runner.Fetched::report).toList());
    }

    public void check() throws IOException {
        check(report -> {});
    }

    /** Passes on each verdict before it fails for any. */
    public void check(Consumer<ScenarioReport> verdicts) throws IOException {
        List<ScenarioReport> reports = new ArrayList<>();
        for (Scenario scenario : runner.plan.scenarios()) {
            ScenarioReport checked = runner.check(scenario);
            if (scenario.isAdhoc() && !checked.failed()) {
                console.info(scenario.id() + " has nothing to check. Its output is in "
                        + Objects.toString(scenario.newOutput(), workspace.show(workspace.output(scenario))));
            }
            reports.add(report.warn(scenario, checked));
        }
        reports.forEach(verdicts);
        report.announce(GoalReport.Source.SCENARIOS, reports);
    }

    /** Fails if new golden files are not enough to make the build green. */
    public void accept() throws IOException {
        List<GoldenWriter.Change> changes = new ArrayList<>();
        Map<Progress, List<ScenarioReport>> failed = new EnumMap<>(Progress.class);
        for (Scenario scenario : runner.plan.scenarios()) {
            Runner.Accepted accepted = runner.accept(scenario, change -> {
                changes.add(change);
                console.info(change.action().name().toLowerCase(Locale.ROOT) + " " + workspace.show(change.file()));
            });
            ScenarioReport after = report.warn(scenario, accepted.report());
            // One that has no golden files to write or delete need not have been run.
            if (accepted.progress() != Progress.DONE || (after.failed() && after.run() != null)) {
                failed.computeIfAbsent(accepted.progress(), unused -> new ArrayList<>())
                        .add(after);
            }
        }
        console.info(
                changes.isEmpty()
                        ? "No golden file changed."
                        : Words.count(changes.size(), "golden file") + " changed. Review before you commit.");
        failed.values().stream().flatMap(List::stream).forEach(after -> console.error(after.failureText()));
        if (!failed.isEmpty()) {
            throw new UserError(failed.entrySet().stream()
                    .map(entry -> whyNotGreen(entry.getKey(), entry.getValue()))
                    .collect(joining("\n")));
        }
    }

    private String whyNotGreen(Progress progress, List<ScenarioReport> reports) {
        String names = GoalReport.names(reports);
        return Words.count(reports.size(), "scenario")
                + switch (progress) {
                    case NO_RUN ->
                        " had no current, successful run to accept: " + names
                                + ". To run and accept in one build: "
                                + runner.options.commands().of("post-integration-test mr:accept");
                    case UNFINISHED -> " could not be accepted: " + names + ". Correct what is named above.";
                    case DONE ->
                        " will still fail, for accept writes only golden files: " + names
                                + ". Correct scenario.properties or the job.";
                };
    }

    public void shake(long seed, @Nullable Variant replay) throws IOException, InterruptedException {
        List<ScenarioReport> reports = new ArrayList<>();
        for (Shake.Shaken shaken : new Shake(runner, seed, replay, console).all()) {
            shaken.reports().forEach(kind -> reports.add(report.warn(shaken.scenario(), kind)));
        }
        report.announce(GoalReport.Source.SHAKE, reports);
    }
}
