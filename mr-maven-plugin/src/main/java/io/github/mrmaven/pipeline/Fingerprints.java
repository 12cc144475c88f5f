package io.github.mrmaven.pipeline;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.protocol.Upload;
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
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows the code and each scenario's input by content. Computed once for each goal. */
final class Fingerprints {
    private final Workspace workspace;
    private final ProjectCode code;
    private final List<Path> sourceFiles;
    private final String sources;
    private final String classes;
    private final String everything;
    private final Map<String, List<Upload>> uploads = new ConcurrentHashMap<>();

    Fingerprints(Workspace workspace, ProjectCode code, String engine) throws IOException {
        this.workspace = workspace;
        this.code = code;
        sourceFiles = sourceFiles();
        Digest sourceDigest = new Digest();
        for (Path file : sourceFiles) {
            sourceDigest.add(workspace.project().relativize(file).toString()).add(Digest.of(file));
        }
        sources = sourceDigest.hex();
        classes = Digest.ofClasses(code.classes());
        Digest all = new Digest().add(sources).add(classes).add(engine);
        code.libraryIds().forEach(all::add);
        for (Path snapshot : code.snapshots()) {
            all.add(Digest.ofClasses(snapshot));
        }
        everything = all.hex();
    }

    private List<Path> sourceFiles() throws IOException {
        Set<Path> files = new TreeSet<>();
        for (Path folder : code.sourceFolders()) {
            files.addAll(FileTree.files(folder, FileTree::isNotLitter));
        }
        files.removeIf(file ->
                file.startsWith(workspace.project().resolve("src/test")) || file.startsWith(workspace.target()));
        return List.copyOf(files);
    }

    /** Goals run alone don't compile, so the classes must be known to come from today's sources. */
    void requireCurrentClasses(String goal) throws IOException {
        long modified = FileTree.newest(FileTree.files(code.classes(), FileTree::isNotLitter));
        Optional<Records.Compiled> known = Records.read(workspace.engine(), Records.Compiled.class)
                .filter(record -> record.classes().equals(classes));
        if (known.filter(record -> record.sources().equals(sources)).isPresent() && !code.compiledInThisBuild()) {
            return;
        }
        // Without a record that vouches for them, all there is to go by is that a compiler wrote them later.
        boolean untouched =
                known.filter(record -> record.classesModified() == modified).isPresent();
        if (!code.compiledInThisBuild() && (untouched || modified < FileTree.newest(sourceFiles))) {
            throw new UserError("The classes in " + workspace.show(code.classes()) + " are missing or older than their"
                    + " sources, and a goal run alone does not compile. Run: mvn compile mr:" + goal);
        }
        Records.write(workspace.engine(), new Records.Compiled(sources, classes, modified));
    }

    List<Upload> uploads(Scenario scenario) throws IOException {
        List<Upload> known = uploads.get(scenario.id());
        if (known == null) {
            known = uploadsOf(scenario.inputs());
            uploads.put(scenario.id(), known);
        }
        return known;
    }

    List<Upload> uploadsOf(List<Scenario.InputFile> inputs) throws IOException {
        List<Upload> files = new ArrayList<>();
        for (Scenario.InputFile input : inputs) {
            String digest = Digest.of(input.source());
            if (input.conversion() != null) {
                boolean usesProjectCode = Stream.of(
                                input.conversion().keyClass(),
                                input.conversion().valueClass())
                        .anyMatch(type -> !type.startsWith("org.apache.hadoop.io."));
                digest = new Digest()
                        .add(digest)
                        .add(input.conversion().keyClass())
                        .add(input.conversion().valueClass())
                        .add(usesProjectCode ? everything : "")
                        .hex();
            }
            files.add(new Upload(
                    input.source().toString(),
                    input.name(),
                    Files.size(input.source()),
                    input.destination(),
                    digest,
                    input.conversion()));
        }

        return files;
    }

    String input(Scenario scenario) throws IOException {
        Digest digest = new Digest();
        uploads(scenario).forEach(upload -> digest.add(upload.destination()).add(upload.digest()));
        scenario.folders().forEach(digest::add);
        return digest.hex();
    }

    /** Covers all that a run's result depends on. The comparison rules and the golden files are not among it. */
    String run(Scenario scenario) throws IOException {
        List<String> parts =
                new ArrayList<>(List.of(everything, input(scenario), Objects.toString(scenario.expectedFailure(), "")));
        for (Step step : scenario.steps()) {
            parts.add(step.mainClass() + step.args().size());
            parts.addAll(step.args());
        }
        scenario.settings().forEach((key, value) -> parts.add(key + "=" + value));
        scenario.outputs().forEach(output -> parts.add(output.name() + "=" + output.path()));
        Digest digest = new Digest();
        // An argument or setting may name a file of the project, as -files does.
        Pattern projectFile = Pattern.compile(Pattern.quote(workspace.project().toString()) + "/([^,#]+)");
        for (String part : parts) {
            digest.add(part.replace(workspace.project().toString(), ""));
            for (Path file : projectFile
                    .matcher(part)
                    .results()
                    .map(name -> workspace.project().resolve(name.group(1)))
                    .toList()) {
                digest.add(Files.isRegularFile(file) && !file.startsWith(workspace.target()) ? Digest.of(file) : "");
            }
        }
        return digest.hex();
    }
}
