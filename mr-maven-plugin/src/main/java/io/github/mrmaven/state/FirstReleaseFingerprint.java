package io.github.mrmaven.state;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.ProjectCode;
import io.github.mrmaven.plan.Scenario;
import io.github.mrmaven.plan.Workspace;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The one digest by which the first release judged a run. Its records hold nothing else to compare with. */
final class FirstReleaseFingerprint {
    private FirstReleaseFingerprint() {}

    static String of(Scenario scenario, Workspace workspace, ProjectCode code, String engine) throws IOException {
        Set<Path> sources = new TreeSet<>();
        for (Path folder :
                code.allSources().flatMap(module -> module.folders().stream()).toList()) {
            sources.addAll(FileTree.files(folder, FileTree::isNotLitter));
        }
        sources.removeIf(workspace::isTestOrBuilt);
        Digest all = new Digest()
                .add(Digest.ofFiles(workspace.project(), sources).hex())
                .add(classes(code.classes()))
                .add(engine);
        code.libraryIds().forEach(all::add);
        for (Path snapshot : code.snapshots()) {
            all.add(classes(snapshot));
        }
        List<String> parts = new ArrayList<>(
                List.of(all.hex(), Fingerprints.input(scenario, Fingerprints.uploadsOf(scenario.inputs(), all.hex()))));
        parts.addAll(Fingerprints.configuration(scenario));
        Digest digest = new Digest();
        Pattern projectFile = Pattern.compile(Pattern.quote(workspace.project().toString()) + "/([^,#]+)");
        for (String part : parts) {
            digest.add(part.replace(workspace.project().toString(), ""));
            for (MatchResult name : projectFile.matcher(part).results().toList()) {
                Path file = workspace.project().resolve(name.group(1));
                digest.add(Files.isRegularFile(file) && !file.startsWith(workspace.target()) ? Digest.of(file) : "");
            }
        }
        return digest.hex();
    }

    private static String classes(Path jarOrFolder) throws IOException {
        try (FileSystem jar = Files.isRegularFile(jarOrFolder) ? FileSystems.newFileSystem(jarOrFolder) : null) {
            return Digest.ofTree(
                    jar == null ? jarOrFolder : jar.getPath("/"),
                    name -> FileTree.isNotLitter(name) && !name.equals("maven") && !name.equals("MANIFEST.MF"));
        }
    }
}
