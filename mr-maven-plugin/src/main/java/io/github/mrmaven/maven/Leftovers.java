package io.github.mrmaven.maven;

import io.github.mrmaven.files.ClassFiles;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.state.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.model.Resource;

/** Maven removes no resource, and not always a class. Only those that an earlier goal saw are known, since any plugin may put files among the classes. */
final class Leftovers {
    private Leftovers() {}

    static List<String> warnings(List<ModulePart> parts, ProjectCode code, PluginXml xml) throws IOException {
        Workspace workspace = ModuleReader.workspace(xml.project());
        Set<String> earlier = Records.read(workspace.engine(), Records.Resources.class)
                .map(Records.Resources::copies)
                .orElse(Set.of());
        Set<String> copies = copies(parts, ModulePart::declaredResources, workspace);
        code.sourcesOfClasses().keySet().stream().map(workspace::show).forEach(copies::add);
        for (ModulePart part : parts) {
            namesakes(part, xml).map(workspace::show).forEach(copies::add);
        }
        Set<String> gone = new TreeSet<>(earlier);
        gone.removeAll(copies);
        if (!gone.isEmpty()) {
            // A plugin may have taken the file over.
            gone.removeAll(copies(parts, ModulePart::resources, workspace));
        }
        List<String> warnings = new ArrayList<>();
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
                                .anyMatch(copy::startsWith)
                        && !hasAnotherSource(copy, workspace)) {
                    warnings.add(name
                            + (name.endsWith(".class") ? " is the class of a source" : " is the copy of a resource")
                            + " that is gone, and a fresh checkout won't have it. Run: mvn clean");
                }
            }
        }
        if (!copies.equals(earlier)) {
            Records.write(workspace.engine(), new Records.Resources(copies));
        }
        return warnings;
    }

    /** Whichever plugin copies a source among the classes, the copy's path is the end of the source's. */
    private static Stream<Path> namesakes(ModulePart part, PluginXml xml) throws IOException {
        return ProjectSources.listing(part, xml).get().stream()
                .filter(source -> !source.toString().endsWith(".java"))
                .flatMap(source -> IntStream.range(0, source.getNameCount())
                        .mapToObj(start -> part.output().resolve(source.subpath(start, source.getNameCount())))
                        .filter(Files::isRegularFile)
                        .limit(1));
    }

    /** A class may have moved into another file, or be generated now. */
    private static boolean hasAnotherSource(Path product, Workspace workspace) throws IOException {
        String usual = FileTree.name(product).replaceFirst("\\.class$", ".java");
        return !usual.equals(FileTree.name(product))
                && (!ClassFiles.sourceName(product).orElse(usual).equals(usual)
                        || FileTree.survey(workspace.target(), FileTree::isNotLitter).stream()
                                .anyMatch(file -> file.endsWith(usual)));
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
