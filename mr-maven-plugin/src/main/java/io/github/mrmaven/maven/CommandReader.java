package io.github.mrmaven.maven;

import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.PrintedCommands;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Selection;
import io.github.mrmaven.text.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.model.ActivationProperty;
import org.apache.maven.project.MavenProject;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;

/** Finds what a printed command has to repeat of the typed one, to build this module as it is built now. */
record CommandReader(PluginXml xml) {
    /** These steer one run, or are the JVM's arguments, which may be secrets. */
    private static final Set<String> NOT_FOR_A_RERUN =
            Set.of("mr.deferFailure", "mr.debug", "mr.verbose", "mr.variant", "mr.argLine", "argLine");

    /** Resources are {@code filtered} with those properties. */
    PrintedCommands read(Set<String> filtered, List<Scenario> scenarios) throws IOException {
        List<String> arguments = new ArrayList<>(properties(filtered, scenarios));
        arguments.addAll(profiles());
        arguments.addAll(pom());
        List<MavenProject> upstream =
                xml.session().getProjectDependencyGraph().getUpstreamProjects(xml.project(), true);
        boolean alsoMake = !lineOf(xml.project()).toList().containsAll(upstream);
        // Other modules may have a scenario of the same name, or fail for reasons of their own.
        if (xml.session().getAllProjects().size() > 1) {
            arguments.addAll(List.of("-pl", selector()));
        }
        if (alsoMake) {
            arguments.add(PrintedCommands.ALSO_MAKE);
        }
        return new PrintedCommands(arguments, goalPrefix(alsoMake ? upstream : List.of()));
    }

    private List<String> properties(Set<String> filtered, List<Scenario> scenarios) throws IOException {
        Properties typed = xml.session().getUserProperties();
        Set<String> names = new TreeSet<>(typed.stringPropertyNames());
        names.removeAll(NOT_FOR_A_RERUN);
        boolean others = names.stream().anyMatch(name -> !name.startsWith("mr."));
        String settings = others ? Planner.settingsText(PomPlace.folderOf(xml.project())) : "";
        List<String> arguments = new ArrayList<>();
        for (String name : names) {
            String value = typed.getProperty(name);
            List<String> activating = activatingValues(name);
            if (name.equals("mr.only")) {
                // Entries for other modules would match nothing.
                List<String> ids = scenarios.stream().map(Scenario::id).toList();
                arguments.add("-Dmr.only=" + String.join(",", new Selection(value).matched(ids)));
            } else if (name.startsWith("mr.")) {
                arguments.add("-D" + name + "=" + value.replaceFirst("://[^/@]*:[^@]*@", "://***@"));
            } else if (!activating.isEmpty()
                    || filtered.contains(name)
                    || settings.contains("{" + name + "}")
                    || new WrittenPom(xml.project(), "").uses(name)) {
                // A value that is not in the POM may be a secret, as a URI's password is, and reports get published.
                arguments.add("-D" + name + "=" + (activating.contains(value) ? value : "***"));
            }
        }
        return arguments;
    }

    /** The values of a property that profiles are switched by. Typed without one, it is "true". */
    private List<String> activatingValues(String name) {
        return xml.session().getAllProjects().stream()
                .flatMap(CommandReader::lineOf)
                .flatMap(module -> module.getModel().getProfiles().stream())
                .flatMap(profile -> Stream.ofNullable(profile.getActivation()))
                .<ActivationProperty>flatMap(activation -> Stream.ofNullable(activation.getProperty()))
                .filter(property -> List.of(name, "!" + name).contains(String.valueOf(property.getName())))
                .map(property -> Objects.toString(property.getValue(), "true").replaceFirst("^!", ""))
                .toList();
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

    private List<String> pom() {
        Path here = Path.of("").toAbsolutePath();
        Path pom = xml.session().getRequest().getPom().toPath().toAbsolutePath().normalize();
        return pom.equals(here.resolve("pom.xml"))
                ? List.of()
                : List.of("-f", Platform.slashes((pom.startsWith(here) ? here.relativize(pom) : pom).toString()));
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

    private static Stream<MavenProject> lineOf(MavenProject module) {
        return Stream.iterate(module, Objects::nonNull, MavenProject::getParent);
    }
}
