package io.github.mrmaven.run;

import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.state.Basis;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.state.StoredRuns;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Runs scenarios' drivers, and records what happened. */
record Running(StoredRuns stored, EngineClient client, Reporter reporter, Runner.Options options, Console console) {
    List<ScenarioReport> run(List<Scenario> scenarios) throws IOException, InterruptedException {
        for (Scenario scenario : scenarios) {
            stored.currentStaging(scenario, client.storageId());
            // Taken now, so that an edit during the run makes its result stale.
            stored.fingerprints().basis(scenario, Set.of());
        }
        Map<String, Instant> starts = new ConcurrentHashMap<>();
        List<Records.Ran> runs = client.forEach(scenarios, scenario -> {
            starts.put(scenario.id(), Instant.now());
            return run(scenario);
        });
        List<Basis> bases = stored.fingerprints().basesAfterRuns(scenarios, starts);
        List<ScenarioReport> reports = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            Scenario scenario = scenarios.get(i);
            Records.Ran ran = runs.get(i).on(bases.get(i));
            Records.write(stored.workspace().folder(scenario), ran);
            reports.add(reporter.report(scenario, ran, reporter.runFailure(scenario, ran), List.of()));
        }
        return reports;
    }

    private Records.Ran run(Scenario scenario) throws IOException, InterruptedException {
        String problem = stored.currentStaging(scenario, client.storageId()).problem();
        String id = UUID.randomUUID().toString();
        Records.Ran ran =
                problem == null ? runDrivers(scenario, id) : new Records.Ran(id, null, null, 0, null, problem);
        if (reporter.runFailure(scenario, ran).isPresent()) {
            new WorkFolder(stored.workspace(), client).fetch(scenario, ran.result());
            console.warn(scenario.id() + " failed after " + Words.seconds(ran.millis()));
        } else {
            console.info(scenario.id()
                    + (scenario.expectedFailure() == null ? " ran in " : " failed as expected in ")
                    + Words.seconds(ran.millis()));
        }
        return ran;
    }

    private Records.Ran runDrivers(Scenario scenario, String id) throws IOException, InterruptedException {
        Path log = stored.workspace().log(scenario);
        Request.Run request = client.place(scenario, true, true)
                .run(stored.fingerprints().uploads(scenario), id, log, options.timeoutSeconds(), null);
        LogStream stream = new LogStream(log, console);
        long start = System.nanoTime();
        RunResult result = null;
        String problem = null;
        try {
            result = client.forks.run(
                    request, options.verbose() ? unused -> stream.copyNewLines() : client.progress(scenario));
            for (String warning : options.deferredWarnings().apply(scenario)) {
                result = result.withWarning(warning);
            }
        } catch (UserError e) {
            problem = "it could not be run.\n" + stored.workspace().show(String.valueOf(e.getMessage()));
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        if (options.verbose()) {
            stream.finish();
        }
        return new Records.Ran(id, null, null, millis, result, problem);
    }
}
