package io.github.mrmaven.maven;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.init.Init;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.PluginContainer;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Runs {@link Init} for a module. In a larger build a module may have no driver, as long as one has. */
public record InitReader(PluginXml xml, Settings settings, Console console) {
    public void run() throws IOException {
        MojoExecution execution = xml.execution();
        MavenProject project = xml.project();
        String key = execution.getGroupId() + ":" + execution.getArtifactId();
        // Managed executions take effect once the module lists the plugin.
        boolean bound = Stream.<PluginContainer>concat(
                        Stream.of(project.getBuild()), Stream.ofNullable(project.getPluginManagement()))
                .flatMap(plugins -> Stream.ofNullable(plugins.getPluginsAsMap().get(key)))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .anyMatch(any -> any.getGoals().contains("run"));
        Path classes = Path.of(project.getBuild().getOutputDirectory());
        Init init = new Init(
                requireNonNull(PomPlace.fileOf(project)).toPath(),
                classes,
                List.of(execution.getGroupId(), execution.getArtifactId(), execution.getVersion()),
                xml.jobs(),
                bound,
                new CommandReader(xml).read(Set.of(), List.of(), true).without("mr.input", "mr.driver", "mr.only"),
                console);
        String choice = settings.text("driver");
        String input = settings.text("input");
        MavenProject first = xml.session().getProjects().get(0);
        Set<String> done = ModuleContext.remembered(first, "init.done");
        Set<String> fitted = ModuleContext.remembered(first, "init.fitted");
        Set<String> others = ModuleContext.remembered(first, "init.others");
        if (init.run(choice, input == null ? null : settings.path("input", input)) > 0) {
            fitted.add(project.getId());
        } else {
            others.addAll(init.driverNames());
        }
        done.add(project.getId());
        if (done.size() == xml.session().getProjects().size() && fitted.isEmpty()) {
            throw new UserError(
                    others.isEmpty()
                            ? "No compiled class has a main, or is a Tool, that submits a job. Compile first: mvn compile "
                                    + execution.getPlugin().getId()
                                    + ":init. A job for a driver in a dependency is written by hand."
                            : "mr.driver, '" + choice + "', matches no driver. These are there:\n  "
                                    + String.join("\n  ", others));
        }
    }
}
