package io.github.mrmaven.maven;

import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Element;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.Problems;
import io.github.mrmaven.text.Platform;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Build;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * What {@code mvn verify} would do to one module.
 *
 * @param xml with the configuration that the plugin's executions have together
 * @param steps the executions of all plugins, configured and in order
 */
record VerifyPlan(PluginXml xml, List<MojoExecution> steps, MavenExecutions executions) {
    private static final Set<String> SCENARIO_GOALS = Set.of("stage", "run", "fetch", "check");
    private static final List<String> TEST_CLASS_PHASES = List.of("test-compile", "process-test-classes");
    private static final List<String> PACKAGE_PHASES = List.of("prepare-package", "package", "pre-integration-test");
    private static final List<String> TEST_PHASES =
            List.of("test", "integration-test", "post-integration-test", "verify");

    private static final Pattern PLACEHOLDER = Pattern.compile("@\\{([^}]+)}");

    /** What a round builds besides the classes and the resources. */
    record Extent(boolean tests, boolean packages) {}

    static VerifyPlan of(MavenProject project, PluginXml watch, LifecycleExecutor lifecycle)
            throws MojoExecutionException {
        MavenSession session = sessionOf(project, watch.session());
        Plugin us = watch.execution().getPlugin();
        Predicate<MojoExecution> isOurs =
                step -> step.getPlugin().getKey().equals(us.getKey()) && SCENARIO_GOALS.contains(step.getGoal());
        List<String> tasks = List.of("verify");
        List<MojoExecution> steps = MavenExecutions.plan(lifecycle, session, true, tasks);
        if (steps.stream().noneMatch(isOurs)) {
            tasks = List.of("verify", us.getId() + ":check");
            steps = MavenExecutions.plan(lifecycle, session, true, tasks);
        }
        List<MojoExecution> ours = steps.stream().filter(isOurs).toList();
        MojoExecution last = ours.get(ours.size() - 1);
        last.setConfiguration(merged(ours, session.getUserProperties()));
        return new VerifyPlan(
                new PluginXml(session, project, last), steps, new MavenExecutions(lifecycle, session, last, tasks));
    }

    static MavenSession sessionOf(MavenProject project, MavenSession session) {
        MavenSession own = session.clone();
        own.setCurrentProject(project);
        return own;
    }

    /** What one goal's execution sets holds for all four. Two executions of a goal have to agree. */
    private static Xpp3Dom merged(List<MojoExecution> ours, Properties typed) {
        Map<String, Xpp3Dom> parameters = new LinkedHashMap<>();
        Map<String, String> byGoal = new HashMap<>();
        for (MojoExecution execution : ours) {
            for (Xpp3Dom parameter : execution.getConfiguration().getChildren()) {
                String property = "mr." + parameter.getName();
                String other = byGoal.put(execution.getGoal() + " " + property, parameter.toString());
                if (other != null && !other.equals(parameter.toString()) && !typed.containsKey(property)) {
                    throw new UserError("The plugin's executions differ in <" + parameter.getName()
                            + ">, and mr:watch runs one configuration."
                            + Words.pasteable(" Choose with -D" + property + "=<value>."));
                }
                parameters.merge(
                        parameter.getName(),
                        parameter,
                        (earlier, later) -> ("${" + property + "}").equals(later.getValue()) ? earlier : later);
            }
        }
        Xpp3Dom merged = new Xpp3Dom("configuration");
        parameters.values().forEach(parameter -> merged.addChild(new Xpp3Dom(parameter)));
        return merged;
    }

    boolean runsScenarios() {
        return runsScenarios(xml, new Settings(xml, new Problems()));
    }

    static boolean runsScenarios(PluginXml xml, Settings settings) {
        return xml.project().getPlugin(xml.execution().getPlugin().getKey()) != null && !settings.flag("skip");
    }

    boolean usesTests() {
        return hasTestScope(xml.jobs());
    }

    private static boolean hasTestScope(Element element) {
        return (element.name().equals("classpathScope") && element.text().equals("test"))
                || element.children().stream().anyMatch(VerifyPlan::hasTestScope);
    }

    /** True if a job may be given something that a module's build puts beside the classes. A wrong yes costs only time. */
    boolean usesBuiltFiles() throws IOException {
        String written = xml.jobs() + Planner.settingsText(PomPlace.folderOf(xml.project())) + " "
                + xml.element("argLine") + " " + xml.property("argLine");
        String given = Platform.slashes(written
                + PLACEHOLDER
                        .matcher(written)
                        .results()
                        .map(name -> xml.property(name.group(1)))
                        .toList());
        // A path may be relative, or put together from placeholders, so only the folder's name is sure to be in it.
        return xml.session().getProjects().stream().anyMatch(module -> {
            Build build = module.getBuild();
            Path target = Path.of(build.getDirectory());
            String rest = given;
            for (String classes : List.of(build.getOutputDirectory(), build.getTestOutputDirectory())) {
                rest = rest.replace(Platform.slashes(classes), "");
            }
            String name = Pattern.quote(FileTree.name(target));
            return Pattern.compile("/" + name + "(?![\\w.-])|(?<![\\w.-])" + name + "/")
                    .matcher(rest)
                    .find();
        });
    }

    /** What has to be built for those of the modules that depend on this one. */
    Extent extentFor(List<MavenProject> modules) {
        MavenProject own = xml.project();
        List<Dependency> uses = modules.stream()
                .flatMap(module -> module.getDependencies().stream())
                .filter(use -> use.getGroupId().equals(own.getGroupId())
                        && use.getArtifactId().equals(own.getArtifactId()))
                .toList();
        Predicate<Dependency> ofTests = use -> use.getType().equals("test-jar") || "tests".equals(use.getClassifier());
        // A jar may hold other files than the folder of classes, and its resources are no files.
        return new Extent(
                uses.stream().anyMatch(ofTests),
                uses.stream().anyMatch(use -> !use.getType().equals("pom")));
    }

    /** The last one is ours, for which Maven resolves the dependencies. */
    List<MojoExecution> build(Extent extent) {
        Set<String> skipped = new HashSet<>(TEST_PHASES);
        skipped.addAll(extent.tests() ? List.of() : TEST_CLASS_PHASES);
        skipped.addAll(extent.packages() ? List.of() : PACKAGE_PHASES);
        // These start a service, which no round would stop.
        Set<String> servers = steps.stream()
                .filter(step -> "post-integration-test".equals(step.getLifecyclePhase()))
                .map(step -> step.getPlugin().getKey())
                .collect(Collectors.toSet());
        return Stream.concat(
                        steps.stream()
                                .filter(step -> step.getLifecyclePhase() != null
                                        && !skipped.contains(step.getLifecyclePhase())
                                        && !(step.getLifecyclePhase().equals("pre-integration-test")
                                                && servers.contains(
                                                        step.getPlugin().getKey()))),
                        Stream.of(xml.execution()))
                .toList();
    }
}
