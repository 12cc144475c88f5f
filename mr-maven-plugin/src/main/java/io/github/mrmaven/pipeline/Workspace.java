package io.github.mrmaven.pipeline;

import io.github.mrmaven.plan.Scenario;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The module's folders. */
public record Workspace(String name, Path project, Path target) {

    public Path engine() {
        return target.resolve("mr-engine");
    }

    Path reports() {
        return target.resolve("mr-reports");
    }

    Path folder(Scenario scenario) {
        return target.resolve("mr").resolve(scenario.job()).resolve(scenario.name());
    }

    Path shakeFolder(Scenario scenario) {
        return target.resolve("mr-shake").resolve(scenario.job()).resolve(scenario.name());
    }

    Path output(Scenario scenario) {
        return folder(scenario).resolve("output");
    }

    Path log(Scenario scenario) {
        return folder(scenario).resolve("job.log");
    }

    /** An empty folder for decoded files and for sorting. */
    Path freshScratch() throws IOException {
        Path scratch = engine().resolve("scratch");
        FileUtils.deleteDirectory(scratch.toFile());
        return Files.createDirectories(scratch);
    }

    String show(Path path) {
        return (path.startsWith(project) ? project.relativize(path) : path).toString();
    }

    String show(String message) {
        return message.replace(project + File.separator, "");
    }
}
