package io.github.mrmaven.state;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a goal whose classes may not come from today's sources. It takes digests, and records those that it has let pass. */
record CurrentClasses(Workspace workspace, ProjectCode code, UnaryOperator<String> commandWithPhase) {
    record Digests(String sources, @Nullable String otherModules, String recipe, String classes) {
        /** The first release noted no POM, and a build in a module's own folder knows no other modules. */
        boolean areThoseOf(Records.Compiled record) {
            return record.sources().equals(sources)
                    && (otherModules == null
                            || record.otherModules() == null
                            || otherModules.equals(record.otherModules()))
                    && Objects.requireNonNullElse(record.recipe(), recipe).equals(recipe);
        }
    }

    void requireMain(Digests today) throws IOException {
        require(
                today,
                code.classes(),
                workspace.engine(),
                code.compiledInThisBuild(),
                code.allSources().flatMap(module -> module.files().stream()).toList(),
                code.allSources().toList());
    }

    void requireTests(Digests today) throws IOException {
        ProjectCode.Tests tests = code.tests();
        List<Path> files = new ArrayList<>(tests.sources().files());
        files.addAll(javaOf(Stream.concat(code.allSources(), Stream.ofNullable(tests.otherModules()))));
        require(
                today,
                tests.classpath().get(0),
                workspace.engine().resolve("tests"),
                tests.compiledInThisBuild(),
                files,
                Stream.concat(Stream.of(tests.sources()), Stream.ofNullable(tests.otherModules()))
                        .toList());
    }

    /** The compiler puts the constants of these into the test classes. */
    static List<Path> javaOf(Stream<ProjectCode.Sources> modules) {
        return ProductTimes.ending(".java", modules.flatMap(module -> module.files().stream()));
    }

    private void require(
            Digests today,
            Path classes,
            Path recordFolder,
            boolean compiled,
            List<Path> sources,
            List<ProjectCode.Sources> modules)
            throws IOException {
        List<Path> products = products(classes, modules);
        ProductTimes times = new ProductTimes(products, modules);
        Optional<Records.Compiled> last = Records.read(recordFolder, Records.Compiled.class);
        Optional<Records.Compiled> known =
                last.filter(record -> record.classes().equals(today.classes()));
        if (!compiled && known.filter(today::areThoseOf).isPresent()) {
            return;
        }
        Map<String, Records.JavaFile> earlier =
                last.map(Records.Compiled::javaFiles).orElse(Map.of());
        Map<String, Records.JavaFile> javaFiles = javaFiles(modules, earlier);
        requireRecompiled(javaFiles, earlier);
        // Without a record that vouches for them, all there is to go by is that a compiler wrote them later.
        if (!compiled
                && (known.filter(record -> times.lastCompiled() <= record.classesModified())
                                .isPresent()
                        || times.areBefore(sources)
                        || wasPassedOver(modules.get(0), javaFiles.keySet())
                        || modules.stream().anyMatch(ProjectCode.Sources::partlyBuilt))) {
            throw new UserError("The classes in " + workspace.show(classes) + " are missing or older than their"
                    + " sources or the POM, and a goal run alone does not compile. Run: "
                    + commandWithPhase.apply(
                            code.tests().classpath().isEmpty() ? "process-classes" : "process-test-classes"));
        }
        Records.write(
                recordFolder,
                new Records.Compiled(
                        today.sources(),
                        today.otherModules(),
                        today.recipe(),
                        today.classes(),
                        FileTree.newest(products),
                        javaFiles));
    }

    /** A module that only tests others has no classes of its own to go by. */
    private static List<Path> products(Path classes, List<ProjectCode.Sources> modules) throws IOException {
        List<Path> products = new ArrayList<>(FileTree.files(classes, FileTree::isNotLitter));
        if (modules.get(0).files().isEmpty()) {
            for (Path output : modules.stream()
                    .skip(1)
                    .flatMap(module -> module.outputs().stream())
                    .toList()) {
                products.addAll(FileTree.files(output, FileTree::isNotLitter));
            }
        }
        return products;
    }

    /** Those that the compiler takes for done, since it goes by times, and those that were only touched. */
    private Map<String, Records.JavaFile> javaFiles(
            List<ProjectCode.Sources> modules, Map<String, Records.JavaFile> earlier) throws IOException {
        Map<String, Records.JavaFile> found = new TreeMap<>();
        for (ProjectCode.Sources module : modules) {
            for (Map.Entry<Path, Path> java : module.classFiles().entrySet()) {
                Path classFile = java.getValue();
                if (Files.isRegularFile(classFile)) {
                    long compiled = classFile.toFile().lastModified();
                    String name = workspace.show(java.getKey());
                    Records.JavaFile now =
                            new Records.JavaFile(Digest.of(java.getKey()), Digest.of(classFile) + " " + compiled);
                    if (java.getKey().toFile().lastModified() <= compiled || now.equals(earlier.get(name))) {
                        found.put(name, now);
                    }
                }
            }
        }
        return found;
    }

    /** An IDE may compile one file alone. Maven writes the class of a {@code package-info} without annotations only once. */
    private boolean wasPassedOver(ProjectCode.Sources module, Set<String> done) {
        return module.classFiles().entrySet().stream()
                .anyMatch(java -> Files.isRegularFile(java.getValue())
                        && !java.getKey().endsWith("package-info.java")
                        && !done.contains(workspace.show(java.getKey())));
    }

    private static void requireRecompiled(Map<String, Records.JavaFile> today, Map<String, Records.JavaFile> earlier) {
        today.forEach((name, now) -> {
            Records.JavaFile then = earlier.get(name);
            if (then != null
                    && then.classFile().equals(now.classFile())
                    && !then.source().equals(now.source())) {
                throw new UserError(
                        name
                                + " has changed, but is older than its class, so Maven does not compile it. Run mvn clean, with any profiles of this build, and build again.");
            }
        });
    }
}
