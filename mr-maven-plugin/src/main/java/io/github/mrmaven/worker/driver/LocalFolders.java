package io.github.mrmaven.worker.driver;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.worker.engine.LocalPaths;
import io.github.mrmaven.worker.process.Lifeline;
import io.github.mrmaven.worker.process.LocalFiles;
import io.github.mrmaven.worker.process.RunContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** The working directory, the temporary folders and the local paths, which a scenario gets empty and its steps share. */
final class LocalFolders {
    private static final List<String> NAMES = List.of(Launch.WORKING_FOLDER, Launch.TEMP_FOLDER, LocalPaths.FOLDER);

    /** What the worker's home held before the run. A driver reaches it as {@code ..}. */
    private record OwnEntries(Set<File> entries) {}

    private LocalFolders() {}

    static void empty() throws IOException {
        for (String name : NAMES) {
            empty(Lifeline.home().resolve(name));
        }
        empty(Lifeline.scratch());
        Files.createDirectories(Lifeline.hadoopTemp());
        RunContext.current().put(new OwnEntries(entriesOfHome()));
    }

    private static Set<File> entriesOfHome() throws IOException {
        return Set.of(FileUtil.listFiles(Lifeline.home().toFile()));
    }

    /** On Windows, NFS and FUSE, a file that was left open can't be removed for as long as this JVM lives. */
    static void release() throws IOException {
        Set<File> own =
                requireNonNull(RunContext.current().find(OwnEntries.class)).entries();
        boolean removed = entriesOfHome().stream()
                .filter(entry -> !own.contains(entry) && !NAMES.contains(entry.getName()))
                .allMatch(entry -> LocalFiles.delete(entry.toPath()));
        if (!removed
                || !Stream.concat(NAMES.stream(), Stream.of(Launch.SCRATCH_FOLDER))
                        .map(Lifeline.home()::resolve)
                        .allMatch(LocalFiles::empty)) {
            RunContext.current().spoil("a file was left open");
        }
    }

    /** Keeps their files for the worker that runs the next step. */
    static void saveTo(Path handover) throws IOException {
        empty(Files.createDirectories(handover));
        copy(Lifeline.home(), handover);
    }

    static void restoreFrom(Path handover) throws IOException {
        copy(handover, Lifeline.home());
        empty(handover);
        Files.delete(handover);
    }

    private static void copy(Path from, Path to) throws IOException {
        String hadoops = Lifeline.home().relativize(Lifeline.hadoopTemp()).toString();
        for (String name : Stream.concat(NAMES.stream(), Stream.of(hadoops)).toList()) {
            Files.createDirectories(to.resolve(name));
            try (Stream<Path> tree = Files.walk(Files.createDirectories(from.resolve(name)))) {
                for (Path path : tree.skip(1).toList()) {
                    Files.copy(
                            path,
                            to.resolve(from.relativize(path)),
                            LinkOption.NOFOLLOW_LINKS,
                            StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }

    private static void empty(Path folder) throws IOException {
        if (!LocalFiles.empty(folder)) {
            throw new IOException(folder + " can't be emptied");
        }
    }
}
