package io.github.mrmaven.maven;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.files.CacheFolder;
import io.github.mrmaven.files.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Supplier;

/** Remembers a resolved class path between builds: walking Hadoop's POMs takes longer than a small job does. */
final class ClasspathCache {
    private ClasspathCache() {}

    /** The {@code key} must cover all that the result depends on. A list whose jars are gone is resolved again. */
    static List<Path> get(String key, Supplier<List<Path>> resolve) {
        try {
            Path file = CacheFolder.get()
                    .resolve("classpaths")
                    .resolve(new Digest().add(key).hex());
            List<Path> known = Files.exists(file)
                    ? Files.readAllLines(file).stream().map(Path::of).toList()
                    : List.of();
            if (!known.isEmpty() && known.stream().allMatch(Files::isRegularFile)) {
                return known;
            }
            List<Path> resolved = resolve.get();
            // Other builds may be writing the same list.
            Path draft = Files.createTempFile(Files.createDirectories(requireNonNull(file.getParent())), "draft", null);
            Files.move(
                    Files.write(draft, resolved.stream().map(Path::toString).toList()),
                    file,
                    StandardCopyOption.ATOMIC_MOVE);
            return resolved;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
