package io.github.mrmaven.maven;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.state.InlinedConstants;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.text.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;

/** Warns of what earlier builds have left on the jobs' class path, and a build of a fresh checkout would not have. */
final class OldProducts {
    private OldProducts() {}

    static List<String> warnings(
            PluginXml xml,
            ProjectCode code,
            List<Artifact> testLibraries,
            List<Scenario> scenarios,
            Predicate<ModulePart> built,
            List<String> unfinished)
            throws IOException {
        List<String> warnings = new ArrayList<>();
        List<ModulePart> parts = new ArrayList<>(List.of(new ModulePart(xml.project(), false)));
        ModulePart tests = new ModulePart(xml.project(), true);
        boolean named = scenarios.stream().anyMatch(scenario -> isGivenFileOf(tests.output(), scenario));
        if (named || scenarios.stream().anyMatch(Scenario::usesTests)) {
            parts.add(tests);
        }
        if (named) {
            warnings.addAll(outdatedCopies(tests));
        }
        List<Artifact> libraries = Stream.concat(xml.project().getArtifacts().stream(), testLibraries.stream())
                .toList();
        for (UsedModule used : UsedModule.among(libraries, xml)) {
            used.outdatedJar(xml).ifPresent(warnings::add);
            parts.add(used.part());
        }
        List<String> doubts = new ArrayList<>(unfinished);
        List<Path> outputs = new ArrayList<>();
        for (ModulePart part : parts) {
            if (built.test(part)) {
                doubts.addAll(skippedCopies(part, xml));
                outputs.add(part.output());
            }
        }
        if (!outputs.isEmpty()) {
            List<Path> others = Stream.concat(code.own().stream(), code.tests().classpath().stream())
                    .filter(entry -> !outputs.contains(entry))
                    .toList();
            InlinedConstants.warning(ModuleReader.workspace(xml.project()), outputs, others)
                    .ifPresent(doubts::add);
        }
        warnings.addAll(lasting(doubts, parts.get(0), built.test(parts.get(0))));
        for (String file : leftovers(parts, code, xml)) {
            warnings.add(file + (file.endsWith(".class") ? " is the class of a source" : " is the copy of a resource")
                    + " that is gone, and a fresh checkout won't have it. Run: mvn clean");
        }
        return warnings.stream().distinct().toList();
    }

    /** Only the Maven run that builds the classes can tell what it left out, and later ones use the same classes. */
    private static List<String> lasting(List<String> doubts, ModulePart main, boolean built) throws IOException {
        Path folder = ModuleReader.workspace(main.module()).engine();
        if (!doubts.isEmpty()) {
            Records.write(folder, new Records.Doubts(Digest.ofClasses(main.output()), doubts));
            return doubts;
        }
        if (built) {
            Records.delete(folder, Records.Doubts.class);
        }
        return Records.read(folder, Records.Doubts.class)
                .filter(earlier ->
                        Uncheck.apply(Digest::ofClasses, main.output()).equals(earlier.classes()))
                .map(Records.Doubts::warnings)
                .orElse(List.of());
    }

    private static boolean isGivenFileOf(Path folder, Scenario scenario) {
        return (scenario.data() != null && scenario.data().startsWith(folder))
                || scenario.givenTexts().stream()
                        .anyMatch(text -> Platform.slashes(text).contains(FileNames.text(folder)));
    }

    /** Without a step in test scope, a goal run alone does not insist on current test classes. */
    private static List<String> outdatedCopies(ModulePart tests) throws IOException {
        List<String> warnings = new ArrayList<>();
        for (Resource resource : tests.declaredResources()) {
            for (Map.Entry<Path, Path> copy : tests.copies(resource).entrySet()) {
                if (copy.getKey().toFile().lastModified()
                                > copy.getValue().toFile().lastModified()
                        && ModulePart.differs(copy.getKey(), copy.getValue(), resource.isFiltering())) {
                    warnings.add(ModuleReader.workspace(tests.module()).show(copy.getValue())
                            + " is older than the test resource that it is a copy of. Run: mvn verify");
                }
            }
        }
        return warnings.stream().limit(1).toList();
    }

    /** Before version 3, the resources plugin leaves a copy alone that is newer than its source, as after an unzip. */
    private static List<String> skippedCopies(ModulePart part, PluginXml xml) throws IOException {
        long start = xml.session().getStartTime().toInstant().toEpochMilli();
        Set<Path> skipped = new TreeSet<>();
        Set<Path> current = new HashSet<>();
        for (Resource resource : part.resources()) {
            for (Map.Entry<Path, Path> copy : part.copies(resource).entrySet()) {
                long copied = copy.getValue().toFile().lastModified();
                if (!resource.isFiltering()
                        && copy.getKey().toFile().lastModified() < copied
                        && copied < start
                        && ModulePart.differs(copy.getKey(), copy.getValue(), false)) {
                    skipped.add(copy.getValue());
                } else {
                    current.add(copy.getValue());
                }
            }
        }
        WrittenPom pom = xml.written(part.module());
        return skipped.stream()
                .filter(copy -> !current.contains(copy)
                        && pom.recipe().stream().noneMatch(plugin -> ProjectSources.mayWrite(plugin, copy)))
                .map(copy -> ModuleReader.workspace(xml.project()).show(copy)
                        + " differs from its resource, which Maven took for copied already. Run: mvn clean")
                .toList();
    }

    /** Maven removes no resource, and not always a class. Only those that an earlier goal saw are known, since any plugin may put files among the classes. */
    private static List<String> leftovers(List<ModulePart> parts, ProjectCode code, PluginXml xml) throws IOException {
        Workspace workspace = ModuleReader.workspace(xml.project());
        Set<String> earlier = Records.read(workspace.engine(), Records.Resources.class)
                .map(Records.Resources::copies)
                .orElse(Set.of());
        Set<String> copies = copies(parts, ModulePart::declaredResources, workspace);
        Stream.of(
                        code.sources(),
                        code.otherModules(),
                        code.tests().sources(),
                        code.tests().otherModules())
                .filter(Objects::nonNull)
                .flatMap(sources -> sources.classFiles().values().stream())
                .map(workspace::show)
                .forEach(copies::add);
        Set<String> gone = new TreeSet<>(earlier);
        gone.removeAll(copies);
        if (!gone.isEmpty()) {
            // A plugin may have taken the file over.
            gone.removeAll(copies(parts, ModulePart::resources, workspace));
        }
        List<String> leftovers = new ArrayList<>();
        for (String name : gone) {
            Path copy = workspace.project().resolve(FileNames.path(name));
            if (Files.isRegularFile(copy)
                    && Files.getLastModifiedTime(copy)
                            .toInstant()
                            .isBefore(xml.session().getStartTime().toInstant())) {
                copies.add(name);
                // Without a step in test scope, the test sources have not been listed.
                if (parts.stream()
                        .filter(part -> !part.tests()
                                || !name.endsWith(".class")
                                || !code.tests().classpath().isEmpty())
                        .map(ModulePart::output)
                        .anyMatch(copy::startsWith)) {
                    leftovers.add(name);
                }
            }
        }
        if (!copies.equals(earlier)) {
            Records.write(workspace.engine(), new Records.Resources(copies));
        }
        return leftovers;
    }

    private static Set<String> copies(
            List<ModulePart> parts, Function<ModulePart, List<Resource>> resources, Workspace workspace) {
        return parts.stream()
                .flatMap(part ->
                        resources.apply(part).stream().flatMap(resource -> part.copies(resource).values().stream()))
                .map(workspace::show)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
