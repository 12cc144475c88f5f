package io.github.mrmaven.run;

import io.github.mrmaven.engine.Engine;
import io.github.mrmaven.explain.Remedies;
import io.github.mrmaven.fork.ForkOptions;
import io.github.mrmaven.fork.HadoopJars;
import io.github.mrmaven.golden.GoldenWriter;
import io.github.mrmaven.plan.Plan;
import io.github.mrmaven.plan.PrintedCommands;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.state.Fingerprints;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.state.StoredRuns;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the scenarios of one plan. It knows files as they are when it is made, so each goal needs a new one. */
public final class Runner {
    /**
     * What the user asked for.
     *
     * @param timeoutSeconds for one scenario; 0 for none
     * @param argLineTyped the command line has options for the JVM
     * @param pomsJvmArguments the workers' options, had the command line given none
     * @param deferredWarnings those about this Maven run, which a check in a later one could not give
     */
    public record Options(
            long timeoutSeconds,
            boolean verbose,
            boolean argLineTyped,
            List<String> pomsJvmArguments,
            PrintedCommands commands,
            Function<Scenario, List<String>> deferredWarnings) {}

    public record Staged(Request.Staged counts, ScenarioReport report) {}

    public record Fetched(int files, ScenarioReport report) {}

    /** The report says why golden files were not written, or else what a check would say next. */
    public record Accepted(Progress progress, ScenarioReport report) {
        /** How far accept got. It is also done if there is nothing to write. */
        public enum Progress {
            NO_RUN,
            UNFINISHED,
            DONE
        }
    }

    public final Plan plan;
    public final EngineClient client;
    public final Options options;
    public final Fingerprints fingerprints;
    public final Reporter reporter;
    public final StoredRuns stored;
    private final Console console;

    /** The console gets only progress. */
    public Runner(Plan plan, EngineClient client, Options options, Console console)
            throws IOException, InterruptedException {
        this.plan = plan;
        this.client = client;
        this.options = options;
        this.console = console;
        Engine engine = client.engine;
        HadoopJars hadoop = client.forks.module().hadoop();
        String where = engine.name() + " " + (engine.isShared() ? client.storageId() : "")
                + hadoop.version().text();
        fingerprints = new Fingerprints(
                plan.workspace(),
                plan.code(),
                new Fingerprints.Surroundings(
                        where,
                        engine.siteFolder(),
                        engine.worker().siteJars(),
                        ForkOptions.systemProperties(client.forks.options().arguments()),
                        ForkOptions.systemProperties(options.pomsJvmArguments()),
                        options.argLineTyped()));

        reporter = new Reporter(
                plan.workspace(),
                new Remedies(plan.code().classpath(), hadoop::client, hadoop.substitution(), engine.siteFolder()),
                options.commands());
        stored = new StoredRuns(plan.workspace(), fingerprints, options.commands()::of);
    }

    private Runner(Runner all, List<Scenario> scenarios) {
        plan = new Plan(all.plan.workspace(), all.plan.code(), scenarios);
        client = all.client;
        options = all.options;
        console = all.console;
        fingerprints = all.fingerprints;
        stored = all.stored;
        reporter = all.reporter;
    }

    /** Stages, runs and fetches these scenarios, in this order. A check gives the verdicts. */
    public void refresh(List<Scenario> scenarios) throws IOException, InterruptedException {
        Runner some = new Runner(this, scenarios);
        some.stage();
        some.run();
        some.fetch();
    }

    /** The stored run, if a check needs no new one: it is current, and has failed or been fetched. */
    public Optional<Records.Ran> checkableRun(Scenario scenario) throws IOException {
        try {
            Records.Ran ran = stored.currentRun(scenario);
            if (reporter.runFailure(scenario, ran).isEmpty() && scenario.expectedFailure() == null) {
                stored.requireFetched(scenario, ran);
            }
            return Optional.of(ran).filter(unused -> ran.result() != null);
        } catch (UserError missingOrStale) {
            return Optional.empty();
        }
    }

    public void requireCurrentClasses(String goal) throws IOException {
        fingerprints.requireCurrentClasses(phase -> options.commands().of(phase + " mr:" + goal));
    }

    public List<Staged> stage() throws IOException, InterruptedException {
        if (plan.scenarios().stream()
                .flatMap(scenario -> scenario.inputs().stream())
                .anyMatch(input -> input.conversion() != null)) {
            requireCurrentClasses("stage");
        }
        return client.forEach(plan.scenarios(), new Staging(plan.workspace(), fingerprints, client, reporter)::stage);
    }

    public List<ScenarioReport> run() throws IOException, InterruptedException {
        // Whatever stops the run, nothing of an earlier one may then pass for its result.
        StoredRuns.forget(plan);
        requireCurrentClasses("run");
        if (client.engine.isShared() && plan.code().jar() == null) {
            throw new UserError("A cluster gets the packaged jar, which is missing or older than the classes. Run: "
                    + options.commands().of("package mr:run"));
        }
        return new Running(stored, client, reporter, options, console).run(plan.scenarios());
    }

    public List<Fetched> fetch() throws IOException, InterruptedException {
        return client.forEach(plan.scenarios(), new Fetching(stored, client, reporter)::fetch);
    }

    public ScenarioReport check(Scenario scenario) throws IOException {
        return checking().check(scenario);
    }

    /** Makes the last run's outputs the golden files. */
    public Accepted accept(Scenario scenario, Consumer<GoldenWriter.Change> changes) throws IOException {
        if (scenario.isAdhoc()) {
            throw new UserError("A run with mr.input has no golden files. To keep it as a test, copy the data to"
                    + " src/test/mr/" + scenario.job() + "/<scenario>/input, run mvn verify, and accept that.");
        }
        return checking().accept(scenario, changes);
    }

    private Checking checking() {
        return new Checking(plan.workspace(), plan.code(), stored, client, reporter);
    }
}
