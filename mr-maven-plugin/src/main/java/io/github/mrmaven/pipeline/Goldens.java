package io.github.mrmaven.pipeline;

import io.github.mrmaven.golden.DatasetFolder;
import io.github.mrmaven.golden.GoldenFiles;
import io.github.mrmaven.plan.Output;
import io.github.mrmaven.plan.Scenario;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The golden files of one scenario. Closing it frees the scratch space that reading them took. */
final class Goldens implements Closeable {
    private final Build build;
    private final Scenario scenario;
    private final Path scratch;

    Goldens(Build build, Scenario scenario) throws IOException {
        this.build = build;
        this.scenario = scenario;
        scratch = build.workspace.freshScratch();
    }

    GoldenFiles of(Output output) {
        return new GoldenFiles(
                scenario.expectedFolder().resolve(output.name()),
                output.rules(),
                new WorkerDecoder(build, scratch),
                scratch);
    }

    Path fetched(Output output) {
        return build.workspace.output(scenario).resolve(output.name());
    }

    boolean exist() throws IOException {
        return !DatasetFolder.visibleFiles(scenario.expectedFolder()).isEmpty();
    }

    /** Golden files outside every output's folder, which nothing would be compared with. */
    List<Path> strays() throws IOException {
        return DatasetFolder.visibleFiles(scenario.expectedFolder()).stream()
                .filter(file -> scenario.outputs().stream()
                        .map(output -> of(output).folder())
                        .noneMatch(folder -> file.startsWith(folder) && !file.equals(folder)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(scratch.toFile());
    }
}
