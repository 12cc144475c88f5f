package io.github.mrmaven.maven;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.state.InlinedConstants;
import io.github.mrmaven.state.Records;
import io.github.mrmaven.text.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Warns of what earlier builds have left on the jobs' class path, and a build of a fresh checkout would not have. */
final class OldProducts {
    private OldProducts() {}

    static List<String> warnings(
            PluginXml xml,
            ProjectCode code,
            List<Artifact> testLibraries,
            List<Scenario> scenarios,
            Predicate<ModulePart> built,
            MavenExecutions executions)
            throws IOException {
        List<String> warnings = new ArrayList<>();
        List<ModulePart> parts = new ArrayList<>(List.of(new ModulePart(xml.project(), false)));
        ModulePart tests = new ModulePart(xml.project(), true);
        boolean named = scenarios.stream().anyMatch(scenario -> isGivenFileOf(tests.output(), scenario));
        boolean loadsTests = scenarios.stream().anyMatch(Scenario::usesTests);
        if (named || loadsTests) {
            parts.add(tests);
        }
        if (named && !built.test(tests)) {
            warnings.addAll(outdatedCopies(tests));
        }
        List<Artifact> libraries = Stream.concat(xml.project().getArtifacts().stream(), testLibraries.stream())
                .toList();
        Set<Path> installed = new HashSet<>();
        for (UsedModule used : UsedModule.among(libraries, xml)) {
            used.outdatedJar(xml).ifPresent(warnings::add);
            warnings.addAll(reshaded(used.module(), used.artifact().getFile(), xml));
            List<ModulePart> held = used.parts(xml);
            parts.addAll(held);
            if (used.isInstalled()) {
                held.forEach(part -> installed.add(part.output()));
            }
        }
        warnings.addAll(
                reshaded(xml.project(), code.jar() == null ? null : code.jar().toFile(), xml));
        Workspace workspace = ModuleReader.workspace(xml.project());
        Map<Path, Path> sources = code.sourcesOfClasses();
        InlinedConstants.Copies copies = new InlinedConstants.Copies(new HashSet<>(), new HashSet<>());
        for (ModulePart part : new LinkedHashSet<>(parts)) {
            UnpackedCopies unpacked = UnpackedCopies.of(part, xml, sources.keySet());
            unpacked.warning(workspace).ifPresent(warnings::add);
            copies.all().addAll(unpacked.files());
            copies.late().addAll(UnpackedCopies.areMadeAfterCompiling(part) ? unpacked.files() : Set.of());
            Path records = workspace.recordsAbout(part.output());
            boolean isBuilt = built.test(part);
            // An installed jar has been through every phase, but holds whatever copies its folder held.
            if (!installed.contains(part.output())) {
                warnings.addAll(lasting(executions.unfinishedClasses(part), part.output(), isBuilt, records));
            }
            List<String> skipped = isBuilt ? skippedCopies(part, xml) : List.of();
            warnings.addAll(lasting(skipped, part.output(), isBuilt, records.resolve("copies")));
            warnings.addAll(BuiltWith.warnings(xml, part, isBuilt, records));
        }
        List<Path> outputs = parts.stream()
                .filter(part -> built.test(part) || part.module().equals(xml.project()))
                .filter(part -> loadsTests || !part.equals(tests))
                .map(ModulePart::output)
                .toList();
        List<Path> classpath = Stream.concat(code.own().stream(), code.tests().classpath().stream())
                .toList();
        InlinedConstants.warning(workspace, outputs, classpath, sources, copies).ifPresent(warnings::add);
        warnings.addAll(Leftovers.warnings(parts, code, xml));
        return warnings.stream().distinct().toList();
    }

    private static List<String> reshaded(MavenProject module, @Nullable File jar, PluginXml xml) throws IOException {
        ShadedJar shaded = jar == null ? null : new ShadedJar(module, jar, xml);
        if (shaded == null || !shaded.isOfThisBuild()) {
            return List.of();
        }
        Path classes = new ModulePart(module, false).output();
        Path records = ModuleReader.workspace(xml.project()).recordsAbout(classes);
        return lasting(shaded.warnings(), classes, shaded.isMadeAfresh(), records.resolve("shaded"));
    }

    /** Only the Maven run that builds the classes can tell what it left out, and later ones use the same classes. */
    private static List<String> lasting(List<String> doubts, Path classes, boolean built, Path folder)
            throws IOException {
        if (!doubts.isEmpty()) {
            Records.write(folder, new Records.Doubts(Digest.ofClasses(classes), doubts));
            return doubts;
        }
        if (built) {
            Records.delete(folder, Records.Doubts.class);
        }
        return Records.read(folder, Records.Doubts.class)
                .filter(earlier -> Uncheck.apply(Digest::ofClasses, classes).equals(earlier.classes()))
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
                if (tests.wasEditedSince(copy.getKey(), copy.getValue(), resource.isFiltering())) {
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
                        && part.differs(copy.getKey(), copy.getValue(), false)) {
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
}
