package io.github.mrmaven.maven;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.state.Records;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipFile;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.PluginExecution;

/**
 * The files of libraries that the dependency plugin has unpacked among a module's classes. They outlast the build, and
 * come before the library for the compiler and for the job.
 *
 * @param files those that a library has, or had when an earlier goal looked
 * @param outdated one that no library has any more
 */
record UnpackedCopies(Set<Path> files, Optional<Path> outdated) {
    private static final Pattern BEFORE_COMPILING =
            Pattern.compile("|validate|initialize|(?:generate|process)-(?:sources|resources)");
    /** Packaging adds these, so a module's folder lacks them. */
    private static final Pattern OF_A_JAR = Pattern.compile("META-INF/(?:MANIFEST\\.MF|maven/.*)");

    /** @param compiled the class files that have a source */
    static UnpackedCopies of(ModulePart part, PluginXml xml, Set<Path> compiled) throws IOException {
        Path records = ModuleReader.workspace(xml.project()).recordsAbout(part.output());
        Map<String, Long> earlier = Records.read(records, Records.Unpacked.class)
                .map(Records.Unpacked::checksums)
                .orElse(Map.of());
        if (earlier.isEmpty() && unpackings(part).findAny().isEmpty()) {
            return new UnpackedCopies(Set.of(), Optional.empty());
        }
        Map<String, Long> foreign = foreignFiles(part, compiled);
        Set<String> current = new HashSet<>();
        for (Path library : libraries(part, xml)) {
            readChecksums(library, (name, checksum) -> {
                if (Objects.equals(foreign.get(name), checksum)) {
                    current.add(name);
                }
            });
        }
        Map<String, Long> copies = new TreeMap<>(foreign);
        copies.entrySet()
                .removeIf(file ->
                        !current.contains(file.getKey()) && !file.getValue().equals(earlier.get(file.getKey())));
        if (!copies.equals(earlier)) {
            Records.write(records, new Records.Unpacked(copies));
        }
        return new UnpackedCopies(
                Set.copyOf(copies.keySet().stream()
                        .map(name -> FileNames.resolve(part.output(), name))
                        .toList()),
                copies.keySet().stream()
                        .filter(name -> !current.contains(name))
                        .findFirst()
                        .map(name -> FileNames.resolve(part.output(), name)));
    }

    /** The compiler then reads the copies of the build before. */
    static boolean areMadeAfterCompiling(ModulePart part) {
        return !part.tests()
                && unpackings(part)
                        .anyMatch(execution -> !BEFORE_COMPILING
                                .matcher(Objects.toString(execution.getPhase(), ""))
                                .matches());
    }

    Optional<String> warning(Workspace workspace) {
        return outdated.map(file -> workspace.show(file)
                + " was unpacked by an earlier build, and its library has changed or lost it since. Run: mvn clean");
    }

    private static Stream<PluginExecution> unpackings(ModulePart part) {
        Pattern output =
                Pattern.compile("[/\\\\]" + Pattern.quote(FileTree.name(part.output())) + "[/\\\\]?</outputDirectory>");
        return part.module().getBuildPlugins().stream()
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> execution.getGoals().stream().anyMatch(goal -> goal.startsWith("unpack")))
                .filter(execution -> output.matcher(String.valueOf(execution.getConfiguration()))
                        .find());
    }

    /** The checksums of the files that have no source in the module. */
    private static Map<String, Long> foreignFiles(ModulePart part, Set<Path> compiled) throws IOException {
        Set<Path> own = new HashSet<>(compiled);
        part.resources().forEach(resource -> own.addAll(part.copies(resource).values()));
        Map<String, Long> checksums = new HashMap<>();
        readChecksums(part.output(), checksums::put);
        checksums
                .keySet()
                .removeIf(name -> OF_A_JAR.matcher(name).matches()
                        || own.contains(
                                FileNames.resolve(part.output(), name.replaceFirst("\\$[^/]*(?=\\.class$)", ""))));
        return checksums;
    }

    /** Without the module's own jar, which holds the copies. */
    private static List<Path> libraries(ModulePart part, PluginXml xml) {
        return xml.project().getArtifacts().stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null)
                .filter(artifact -> !isOf(part, artifact))
                .map(artifact -> artifact.getFile().toPath())
                .toList();
    }

    private static boolean isOf(ModulePart part, Artifact artifact) {
        return artifact.getGroupId().equals(part.module().getGroupId())
                && artifact.getArtifactId().equals(part.module().getArtifactId());
    }

    /** CRC-32, which a jar lists without being unpacked. */
    private static void readChecksums(Path jarOrFolder, ObjLongConsumer<String> files) throws IOException {
        if (Files.isRegularFile(jarOrFolder)) {
            try (ZipFile jar = new ZipFile(jarOrFolder.toFile())) {
                jar.stream().forEach(entry -> files.accept(entry.getName(), entry.getCrc()));
            }
            return;
        }
        for (Path file : FileTree.files(jarOrFolder, FileTree::isNotLitter)) {
            CRC32 checksum = new CRC32();
            try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
                in.transferTo(OutputStream.nullOutputStream());
            }
            files.accept(FileNames.relative(jarOrFolder, file), checksum.getValue());
        }
    }
}
