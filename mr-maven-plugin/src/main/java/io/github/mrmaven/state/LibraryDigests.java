package io.github.mrmaven.state;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.ProjectCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.Uncheck;

/** Knows by content the libraries that the jobs run with. */
final class LibraryDigests {
    /** By path, size and time. Every goal needs them, and a project may have hundreds of megabytes. */
    private static final Map<String, String> JARS = new ConcurrentHashMap<>();

    private LibraryDigests() {}

    static String ofDependencies(ProjectCode code) throws IOException {
        Digest digest = new Digest();
        code.libraryIds().forEach(digest::add);
        for (Path library : code.libraries()) {
            if (code.provided().contains(library)) {
                digest.add("provided");
            }
            if (code.snapshots().contains(library) || code.related().contains(library)) {
                digest.add(Digest.ofClasses(library));
            } else if (code.shipped().contains(library) || code.provided().contains(library)) {
                digest.add(rememberedDigest(library));
            } else {
                digest.add(FileTree.name(library));
            }
        }
        return digest.hex();
    }

    /** A site's folders also hold its settings, and links that lead nowhere. */
    static String ofSite(List<Path> siteJars) throws IOException {
        Digest digest = new Digest();
        for (Path entry : siteJars) {
            FileTree.survey(entry, FileTree::isNotLitter).stream()
                    .filter(file -> Files.isRegularFile(file)
                            && (file.equals(entry) || file.toString().endsWith(".class")))
                    .sorted(FileTree.BY_TEXT)
                    .forEach(file -> digest.add(rememberedDigest(file)));
        }
        return digest.hex();
    }

    private static String rememberedDigest(Path file) {
        String key = file + " " + FileTree.size(file) + " "
                + Uncheck.get(() -> Files.getLastModifiedTime(file)).to(TimeUnit.NANOSECONDS);
        return JARS.computeIfAbsent(key, unknown -> Uncheck.apply(Digest::of, file));
    }
}
