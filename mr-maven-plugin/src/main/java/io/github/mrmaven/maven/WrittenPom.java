package io.github.mrmaven.maven;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.BuildBase;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginContainer;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.io.DefaultModelReader;
import org.apache.maven.model.io.ModelReader;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/**
 * A module's POM and its parents' as they are written. Unlike the effective POM, that does not change with the clock,
 * the machine, the active profiles or what plugins set during a build.
 *
 * @param ourKey this plugin's group and artifact
 */
record WrittenPom(MavenProject module, String ourKey) {
    private static final Pattern BEFORE_THE_CLASSES = Pattern.compile(
            "validate|initialize|(?:generate|process)-(?:test-)?(?:sources|resources|classes)|(?:test-)?compile");
    private static final Pattern READS = Pattern.compile(
            "(?i)(?!.*(?:out|target|dest|report|work|exclude|summary)).*(?:source|dir|root|schema|include|import|file|argument).*");
    private static final Pattern ANT_READS = Pattern.compile("(?:copy|fileset) (?:file|dir)|.* src.*");
    /** These start early, but the files that they name are what the build itself writes. */
    private static final Set<String> READ_NO_SOURCES =
            Set.of("org.jacoco:jacoco-maven-plugin", "org.codehaus.mojo:flatten-maven-plugin");
    /** The life cycle binds these without an execution. */
    private static final Pattern ALWAYS_EARLY =
            Pattern.compile("org\\.apache\\.maven\\.plugins:maven-(?:compiler|resources)-plugin");
    /** Unless the POM names a phase, these of Maven's own plugins run after the classes are done. */
    private static final Pattern LATE_BY_DEFAULT =
            Pattern.compile("org\\.apache\\.maven\\.plugins:(?!maven-(?:compiler|resources)-).*");

    private List<Model> models() {
        return PomPlace.withParents(module)
                .map(WrittenPom::asWritten)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A plugin such as flatten swaps the original model along with the project's file. */
    private static @Nullable Model asWritten(MavenProject project) {
        File file = PomPlace.fileOf(project);
        return file == null || file.equals(project.getFile())
                ? project.getOriginalModel()
                : Uncheck.get(() -> new DefaultModelReader().read(file, Map.of(ModelReader.IS_STRICT, false)));
    }

    /** Every value that some POM or profile gives each property. */
    Map<String, List<String>> properties() {
        Map<String, List<String>> values = new TreeMap<>();
        models().stream()
                .<ModelBase>flatMap(model -> Stream.concat(Stream.of(model), model.getProfiles().stream()))
                .map(ModelBase::getProperties)
                .forEach(declared -> declared.stringPropertyNames()
                        .forEach(name -> values.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(declared.getProperty(name))));
        return values;
    }

    /** The property as this build has it, unless it comes from the machine. */
    Optional<String> liveValue(String name, MavenSession session) {
        return Optional.ofNullable(session.getUserProperties()
                        .getProperty(name, module.getProperties().getProperty(name)))
                .or(() -> coordinate(name));
    }

    Optional<String> coordinate(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "project.version" -> module.getVersion();
                    case "project.artifactId" -> module.getArtifactId();
                    case "project.groupId" -> module.getGroupId();
                    case "project.name" -> module.getName();
                    default -> null;
                });
    }

    private Stream<Plugin> plugins() {
        return pluginsOf(models().stream()
                .<BuildBase>flatMap(model -> Stream.concat(
                        Stream.ofNullable(model.getBuild()),
                        model.getProfiles().stream().flatMap(profile -> Stream.ofNullable(profile.getBuild())))));
    }

    private static Stream<Plugin> pluginsOf(Stream<BuildBase> builds) {
        return builds.<PluginContainer>flatMap(
                        build -> Stream.concat(Stream.of(build), Stream.ofNullable(build.getPluginManagement())))
                .flatMap(container -> container.getPlugins().stream());
    }

    /** The other plugins, and the properties that they might read. Our own settings are known through the scenarios. */
    List<String> recipe() {
        List<String> recipe = new ArrayList<>();
        Set<String> onlyOurs = new HashSet<>(Set.of("argLine"));
        // A generator may fill any property into a template.
        boolean generates = mayGenerate(true);
        plugins().forEach(plugin -> {
            if (!plugin.getKey().equals(ourKey)) {
                recipe.add(text(plugin));
            } else if (!generates) {
                Mentions.in(text(plugin)).forEach(onlyOurs::add);
            }
        });
        recipe.stream().flatMap(Mentions::in).forEach(onlyOurs::remove);
        pluginProperties(true).forEach(onlyOurs::remove);
        properties().forEach((name, values) -> {
            if (!name.startsWith("mr.") && !onlyOurs.contains(name)) {
                recipe.add(name + values);
            }
        });
        return recipe;
    }

    private static String text(Plugin plugin) {
        List<String> executions = plugin.getExecutions().stream()
                .map(run -> run.getId() + run.getPhase() + run.getGoals() + run.getConfiguration())
                .toList();
        return plugin.getId() + plugin.getDependencies() + plugin.getConfiguration() + executions;
    }

    /** True if the module's own POM lists jobs. */
    boolean hasOwnJobs() {
        return Stream.ofNullable(models().get(0).getBuild())
                .flatMap(build -> build.getPlugins().stream())
                .anyMatch(
                        plugin -> plugin.getKey().equals(ourKey) && text(plugin).contains("<jobs"));
    }

    /** True if one of this plugin's parameters has a value without any profile, execution or typed property. */
    boolean alwaysSets(String parameter) {
        String value = pluginsOf(models().stream().flatMap(model -> Stream.ofNullable(model.getBuild())))
                .filter(plugin -> plugin.getKey().equals(ourKey))
                .flatMap(plugin -> Stream.ofNullable((Xpp3Dom) plugin.getConfiguration()))
                .flatMap(configuration -> Stream.of(configuration.getChildren(parameter)))
                .flatMap(element -> Stream.ofNullable(element.getValue()))
                .findFirst()
                .orElse("${mr." + parameter + "}");
        return hasText(value, new HashSet<>());
    }

    private boolean hasText(String value, Set<String> seen) {
        return !Mentions.filled(value, name -> "").isBlank()
                || Mentions.in(value)
                        .filter(seen::add)
                        .flatMap(name -> models().stream()
                                .flatMap(model ->
                                        Stream.ofNullable(model.getProperties().getProperty(name)))
                                .limit(1))
                        .anyMatch(own -> hasText(own, seen));
    }

    /** True if this plugin's configuration, or a property {@code mr.*}, has Maven fill in that property. */
    boolean ourSettingsMention(String name) {
        return Stream.concat(
                        plugins()
                                .filter(plugin -> plugin.getKey().equals(ourKey))
                                .map(WrittenPom::text),
                        properties().entrySet().stream()
                                .filter(property -> property.getKey().startsWith("mr."))
                                .map(Object::toString))
                .flatMap(Mentions::in)
                .anyMatch(name::equals);
    }

    /** True if any plugin or property uses this property. */
    boolean uses(String name) {
        return Stream.concat(
                                plugins().map(WrittenPom::text),
                                properties().values().stream().map(List::toString))
                        .anyMatch(text -> text.contains("{" + name + "}"))
                || models().stream()
                        .<ModelBase>flatMap(model -> Stream.concat(Stream.of(model), model.getProfiles().stream()))
                        .flatMap(part -> Stream.concat(
                                part.getDependencies().stream(),
                                Stream.ofNullable(part.getDependencyManagement())
                                        .flatMap(managed -> managed.getDependencies().stream())))
                        .anyMatch(dependency -> dependency.toString().contains("{" + name + "}"));
    }

    /** What plugins that may run before the classes are done are told to read, such as a generator's schemas. */
    List<String> pluginInputs(boolean tests) {
        return configurations(
                        plugin -> hasEarlyExecution(plugin, tests) && !READ_NO_SOURCES.contains(plugin.getKey()), tests)
                .flatMap(configuration -> inputs(configuration, tests))
                .toList();
    }

    /** True if another plugin has an execution before the classes are done. */
    boolean mayGenerate(boolean tests) {
        return plugins().anyMatch(plugin -> !plugin.getKey().equals(ourKey) && hasEarlyExecution(plugin, tests));
    }

    /** The properties in the configuration of plugins that make the classes, and the ones that these are made of. */
    Set<String> pluginProperties(boolean tests) {
        Predicate<Plugin> early = plugin -> hasEarlyExecution(plugin, tests)
                || ALWAYS_EARLY.matcher(plugin.getKey()).matches();
        List<String> names = new ArrayList<>(configurations(early, tests)
                .flatMap(configuration -> Mentions.in(configuration.toString().replaceAll("<skip(?:Main)?>[^<]*", "")))
                .toList());
        Map<String, List<String>> values = properties();
        for (int i = 0; i < names.size(); i++) {
            names.addAll(
                    Mentions.in(values.getOrDefault(names.get(i), List.of()).toString())
                            .filter(name -> !names.contains(name))
                            .toList());
        }
        return Set.copyOf(names);
    }

    private Stream<Xpp3Dom> configurations(Predicate<Plugin> isEarly, boolean tests) {
        // A parent or pluginManagement may hold the configuration of a plugin whose executions are elsewhere.
        Set<String> early = plugins().filter(isEarly).map(Plugin::getKey).collect(toSet());
        return plugins()
                .filter(plugin ->
                        early.contains(plugin.getKey()) && !plugin.getKey().equals(ourKey))
                .flatMap(plugin -> Stream.concat(Stream.of(plugin), earlyExecutions(plugin, tests)))
                .flatMap(configured -> Stream.ofNullable((Xpp3Dom) configured.getConfiguration()));
    }

    private boolean hasEarlyExecution(Plugin plugin, boolean tests) {
        return earlyExecutions(plugin, tests).findAny().isPresent();
    }

    private Stream<PluginExecution> earlyExecutions(Plugin plugin, boolean tests) {
        return plugin.getExecutions().stream()
                .filter(execution -> (execution.getPhase() == null
                                && !LATE_BY_DEFAULT.matcher(plugin.getKey()).matches())
                        || phases(plugin, execution).anyMatch(phase -> matches(BEFORE_THE_CLASSES, phase, tests)));
    }

    /** Each that it may have: its own or else that of a namesake, as in a parent, and every value of a property there. */
    private Stream<String> phases(Plugin plugin, PluginExecution execution) {
        Stream<PluginExecution> givers = execution.getPhase() != null
                ? Stream.of(execution)
                : plugins()
                        .filter(other -> other.getKey().equals(plugin.getKey()))
                        .flatMap(other -> other.getExecutions().stream())
                        .filter(other -> other.getId().equals(execution.getId()));
        return givers.flatMap(giver -> Stream.ofNullable(giver.getPhase()))
                .flatMap(phase -> Stream.concat(
                        Stream.of(phase),
                        Mentions.in(phase).flatMap(name -> properties().getOrDefault(name, List.of()).stream())));
    }

    private static Stream<String> inputs(Xpp3Dom element, boolean tests) {
        if (element.getName().equals("delete")) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(element.getAttributeNames())
                        .filter(name -> matches(ANT_READS, element.getName() + " " + name, tests))
                        .map(element::getAttribute),
                element.getValue() != null && matches(READS, element.getName(), tests)
                        ? Stream.of(element.getValue())
                        : Arrays.stream(element.getChildren()).flatMap(child -> inputs(child, tests)));
    }

    private static boolean matches(Pattern pattern, String name, boolean tests) {
        return pattern.matcher(name).matches() && (tests || !name.matches("(?i).*test.*"));
    }
}
