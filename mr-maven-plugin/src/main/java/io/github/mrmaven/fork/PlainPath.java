package io.github.mrmaven.fork;

import io.github.mrmaven.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Hadoop reads its local folders as URIs in comma-separated lists, so most punctuation in a project's path breaks it.
 * Such a folder is reached through a link in the plugin's cache folder.
 */
final class PlainPath {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./-]+");

    private PlainPath() {}

    static Path to(Path folder) throws IOException {
        if (isPlain(folder)) {
            return folder;
        }
        Path link = Files.createDirectories(cacheFolder().resolve("links"))
                .resolve(new Digest().add(folder.toString()).hex());
        // The module's lock is held, and no other module has this link.
        Files.deleteIfExists(link);
        return Files.createSymbolicLink(link, folder);
    }

    /** The plugin's own folder, which only its owner can enter. */
    static Path cacheFolder() throws IOException {
        String userCache = Objects.toString(System.getenv("XDG_CACHE_HOME"), "");
        Path base = userCache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(userCache);
        Path folder = base.resolve("mr-maven-plugin");
        if (!isPlain(folder) || !isCreatable(folder)) {
            String user = System.getProperty("user.name").replaceAll("[^A-Za-z0-9_.-]", "_");
            folder = Path.of(System.getProperty("java.io.tmpdir"), "mr-maven-plugin-" + user);
        }
        Files.createDirectories(folder);
        // This fails on a folder that someone else made first.
        return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }

    private static boolean isCreatable(Path folder) {
        Path existing = folder;
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        return existing != null && Files.isWritable(existing);
    }

    private static boolean isPlain(Path path) {
        return path.isAbsolute() && PLAIN.matcher(path.toString()).matches();
    }
}
