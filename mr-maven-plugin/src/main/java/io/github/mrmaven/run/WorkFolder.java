package io.github.mrmaven.run;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.golden.ReadableFiles;
import io.github.mrmaven.golden.Rules;
import io.github.mrmaven.plan.Output;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows what the steps of a failed scenario wrote to {@code @{mr.work}}. */
record WorkFolder(Workspace workspace, EngineClient client) {
    private static final long MOST_BYTES = 32 << 20;

    /** The engine may have to be started for it, so it does nothing for drivers that were not told of the folder. */
    void fetch(Scenario scenario, @Nullable RunResult run) throws IOException {
        Path folder = workspace.work(scenario);
        String work = client.engine.layout().work();
        if (run == null
                || client.engine.isShared()
                || Files.exists(folder)
                || Stream.concat(
                                scenario.givenTexts().stream(), scenario.paths().filter(path -> !path.equals(work)))
                        .noneMatch(text -> text.contains(work))) {
            return;
        }
        Path draft = folder.resolveSibling(".work-draft");
        try {
            if (Records.read(workspace.folder(scenario), Records.Staged.class)
                    .map(Records.Staged::storage)
                    .equals(Optional.of(client.storageId()))) {
                copy(scenario, run, draft);
            }
        } catch (UserError unavailable) {
            // The scenario's own failure is what the user needs to hear of.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            FileTree.delete(draft);
        }
    }

    private void copy(Scenario scenario, RunResult run, Path draft) throws IOException, InterruptedException {
        FileTree.delete(draft);
        Path files = Files.createDirectories(draft.resolve("files"));
        Placement placement = client.place(scenario, false, false);
        int leftOut = client.call(
                scenario,
                new Request.Glimpse(placement.location(), placement.real().work(), FileNames.text(files), MOST_BYTES));
        if (leftOut > 0) {
            Files.writeString(files.resolve("_left-out.txt"), Words.count(leftOut, "more file") + " not fetched.\n");
        }
        Output work = new Output("", placement.real().work(), Rules.DEFAULT);
        ReadableFiles.convert(files, WorkerDecoder.of(client, scenario, work, run, draft, unused -> {}), MOST_BYTES);
        if (!FileTree.children(files).isEmpty()) {
            FileTree.move(files, workspace.work(scenario));
        }
    }
}
