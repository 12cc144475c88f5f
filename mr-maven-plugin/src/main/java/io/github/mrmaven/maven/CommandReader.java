package io.github.mrmaven.maven;

import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.PrintedCommands;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.text.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.jspecify.annotations.Nullable;

/** Finds what a printed command has to repeat of the typed one, to build this module as it is built now. */
record CommandReader(PluginXml xml) {
    PrintedCommands read(ProjectCode code, List<Scenario> scenarios) throws IOException {
        Set<String> filtered = code.allSources()
                .flatMap(sources -> sources.filteredProperties().keySet().stream())
                .collect(Collectors.toSet());
        return read(filtered, scenarios, bindsScenarios());
    }

    /** Resources are {@code filtered} with those properties. The POM {@code binds} a run and a check, or is about to. */
    PrintedCommands read(Set<String> filtered, List<Scenario> scenarios, boolean binds) throws IOException {
        MavenExecutionRequest request = xml.session().getRequest();
        List<MavenProject> others = alsoMade();
        List<String> arguments = new ArrayList<>(new RepeatedProperties(xml, others).read(filtered, scenarios));
        arguments.addAll(profiles());
        arguments.addAll(file(
                "-s", request.getUserSettingsFile(), Path.of(System.getProperty("user.home"), ".m2/settings.xml")));
        arguments.addAll(file("-f", request.getPom(), Path.of("pom.xml")));
        // Other modules may have a scenario of the same name, or fail for reasons of their own.
        if (xml.session().getAllProjects().size() > 1) {
            arguments.addAll(List.of("-pl", selector()));
        }
        if (!others.isEmpty()) {
            arguments.add(PrintedCommands.ALSO_MAKE);
        }
        boolean ambiguous =
                others.stream().anyMatch(module -> Files.exists(Planner.scenariosRoot(PomPlace.folderOf(module))));
        return new PrintedCommands(
                arguments,
                goalPrefix(others),
                ambiguous ? xml.project().getArtifactId() + ":" : "",
                binds && !pomSkips());
    }

    private boolean bindsScenarios() {
        List<String> bound = Stream.ofNullable(
                        xml.project().getPlugin(xml.execution().getPlugin().getKey()))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> !"none".equals(execution.getPhase()))
                .flatMap(execution -> execution.getGoals().stream())
                .toList();
        return bound.contains("run")
                && (bound.contains("check") || xml.execution().getSource() == MojoExecution.Source.LIFECYCLE);
    }

    /** A typed false is repeated, and a typed true is not. */
    private boolean pomSkips() {
        return Settings.SKIPS_OF_BOUND_GOALS.stream()
                .anyMatch(name -> Boolean.parseBoolean(xml.property(name))
                        && Boolean.parseBoolean(xml.project().getProperties().getProperty(name)));
    }

    /** The modules that this run builds for this one, unless they are only its parents. */
    private List<MavenProject> alsoMade() {
        List<MavenProject> upstream =
                xml.session().getProjectDependencyGraph().getUpstreamProjects(xml.project(), true);
        List<MavenProject> parents = PomPlace.withParents(xml.project()).toList();
        return parents.containsAll(upstream) ? List.of() : upstream;
    }

    private List<String> profiles() throws IOException {
        MavenExecutionRequest request = xml.session().getRequest();
        List<String> active = new ArrayList<>(request.getActiveProfiles());
        if (!active.isEmpty()) {
            active.removeAll(profilesOfSettings(request));
        }
        String all = Stream.concat(
                        active.stream(), request.getInactiveProfiles().stream().map("-"::concat))
                .collect(Collectors.joining(","));
        return all.isEmpty() ? List.of() : List.of("-P" + all);
    }

    /** The session's own settings list the typed profiles among them. */
    private List<String> profilesOfSettings(MavenExecutionRequest request) throws IOException {
        try {
            return new DefaultSettingsBuilderFactory()
                    .newInstance()
                    .build(new DefaultSettingsBuildingRequest()
                            .setUserSettingsFile(request.getUserSettingsFile())
                            .setGlobalSettingsFile(request.getGlobalSettingsFile()))
                    .getEffectiveSettings()
                    .getActiveProfiles();
        } catch (SettingsBuildingException e) {
            throw new IOException(e);
        }
    }

    private static List<String> file(String option, @Nullable File given, Path usual) {
        Path here = Path.of("").toAbsolutePath();
        Path file = here.resolve(given == null ? usual : given.toPath()).normalize();
        return file.equals(here.resolve(usual))
                ? List.of()
                : List.of(option, Platform.slashes((file.startsWith(here) ? here.relativize(file) : file).toString()));
    }

    private String selector() {
        MavenProject project = xml.project();
        boolean unique = xml.session().getAllProjects().stream()
                .noneMatch(
                        other -> !other.equals(project) && other.getArtifactId().equals(project.getArtifactId()));
        return (unique ? "" : project.getGroupId()) + ":" + project.getArtifactId();
    }

    /** Maven looks for the short prefix in the POM of each module that it builds. */
    private String goalPrefix(List<MavenProject> others) {
        String key = xml.execution().getPlugin().getKey();
        boolean known = others.stream()
                .allMatch(module -> module.getPlugin(key) != null
                        || (module.getPluginManagement() != null
                                && module.getPluginManagement()
                                        .getPluginsAsMap()
                                        .containsKey(key)));
        return known ? "mr:" : key + ":" + xml.execution().getVersion() + ":";
    }
}
