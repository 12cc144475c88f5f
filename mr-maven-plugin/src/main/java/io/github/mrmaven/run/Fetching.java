package io.github.mrmaven.run;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.state.StoredRuns;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Copies the outputs of a successful run to {@code target/mr}. */
record Fetching(StoredRuns stored, EngineClient client, Reporter reporter) {
    Runner.Fetched fetch(Scenario scenario) throws IOException, InterruptedException {
        Records.Ran ran;
        try {
            ran = stored.currentRun(scenario);
        } catch (UserError e) {
            throw new UserError(scenario.id() + ": " + e.getMessage(), e);
        }
        Optional<Failure> failure = reporter.runFailure(scenario, ran);
        if (failure.isPresent() || scenario.expectedFailure() != null) {
            return new Runner.Fetched(0, reporter.report(scenario, ran, failure, List.of()));
        }
        Request.Fetched fetched = download(scenario, ran);
        Records.write(
                stored.workspace().folder(scenario),
                new Records.Fetched(
                        ran.id(),
                        stored.outputDigest(scenario),
                        fetched.missing(),
                        fetched.uncovered(),
                        fetched.problem()));
        try {
            if (!fetched.missing().isEmpty() || fetched.problem() != null) {
                stored.requireFetched(scenario, ran);
            }
        } catch (UserError incomplete) {
            failure = reporter.asFailure(incomplete);
        }
        return new Runner.Fetched(fetched.files(), reporter.report(scenario, ran, failure, List.of()));
    }

    /** The files arrive in a draft folder, which takes the place of {@code output/} once it is whole. */
    private Request.Fetched download(Scenario scenario, Records.Ran ran) throws IOException, InterruptedException {
        Path output = stored.workspace().output(scenario);
        Path draft = output.resolveSibling(".output-draft");
        Path replaced = output.resolveSibling(".output-replaced");
        FileTree.delete(draft);
        FileTree.delete(replaced);
        Files.createDirectories(draft);
        Placement placement = client.place(scenario, false, false);
        Request.Fetched fetched = client.call(
                scenario,
                placement.fetch(ran.id(), draft, requireNonNull(ran.result()).jobs()));
        if (!fetched.runFound()) {
            throw new UserError(scenario.id() + ": HDFS no longer holds the output of its last run. Run: "
                    + reporter.commands().of("mr:stage mr:run mr:fetch"));
        }
        if (Files.exists(output)) {
            FileTree.move(output, replaced);
        }
        FileTree.move(draft, output);
        FileTree.delete(replaced);
        return new Request.Fetched(
                true,
                fetched.missing(),
                placement.results(
                        fetched.uncovered(), requireNonNull(ran.result()).jobs()),
                fetched.files(),
                fetched.problem());
    }
}
