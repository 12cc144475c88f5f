package io.github.mrmaven.run;

import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.report.Failure;
import io.github.mrmaven.state.Fingerprints;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Copies a scenario's input to HDFS. */
record Staging(Workspace workspace, Fingerprints fingerprints, EngineClient client, Reporter reporter) {
    Runner.Staged stage(Scenario scenario) throws IOException, InterruptedException {
        Path folder = workspace.folder(scenario);
        String input = fingerprints.input(scenario);
        String storage = client.storageId();
        Request.Staged counts = new Request.Staged(0, scenario.inputs().size(), 0);
        String problem = null;
        if (client.engine.isShared()
                || Records.read(folder, Records.Staged.class)
                        .filter(staged -> staged.holds(input, storage))
                        .isEmpty()) {
            Records.delete(folder, Records.Staged.class);
            Request.Stage request = client.place(scenario, false, false).stage(fingerprints.uploads(scenario));
            try {
                counts = client.call(scenario, request);
            } catch (UserError e) {
                counts = new Request.Staged(0, 0, 0);
                problem = "its input could not be staged.\n" + e.getMessage();
            }
            Records.write(folder, new Records.Staged(input, storage, problem));
        }
        return new Runner.Staged(
                counts,
                reporter.report(scenario, null, Optional.ofNullable(problem).map(Failure::noResult), List.of()));
    }
}
