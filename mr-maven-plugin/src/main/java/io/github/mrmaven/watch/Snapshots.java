package io.github.mrmaven.watch;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/**
 * Tells what some files hold, and reads only those whose size or time has changed. Looking again and again, unlike the
 * system's events, works on every disk and can't miss a save.
 */
final class Snapshots {
    /** A larger file is known by its size and time. */
    private static final long MOST_READ_BYTES = 16 << 20;

    /** Some disks keep times in steps of up to this much. */
    private static final long COARSEST_MILLIS = 2000;

    private static final long FINEST_MILLIS = 20;

    /** Stands in for the files that could not be listed. */
    private static final Path TROUBLE = Path.of("");

    private record Known(String stamp, String content) {}

    private final IOSupplier<Collection<Path>> listing;
    private Map<Path, Known> known = Map.of();

    Snapshots(IOSupplier<Collection<Path>> listing) {
        this.listing = listing;
    }

    /** A digest for each file. Trouble with the listing is a state like any other; the round that follows explains it. */
    Map<Path, String> take() {
        Map<Path, Known> now = new HashMap<>();
        Map<Path, String> contents = new HashMap<>();
        try {
            for (Path file : listing.get()) {
                Known state = look(file);
                now.put(file, state);
                contents.put(file, state.content());
            }
        } catch (IOException | UncheckedIOException | UserError trouble) {
            return new HashMap<>(Map.of(TROUBLE, trouble.toString()));
        }
        known = now;
        return contents;
    }

    private Known look(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            Instant modified = attributes.lastModifiedTime().toInstant();
            String stamp = attributes.isRegularFile()
                    ? attributes.size() + " " + modified + " " + attributes.fileKey()
                    : "folder";
            Known earlier = known.get(file);
            if (earlier != null && earlier.stamp().equals(stamp)) {
                return earlier;
            }
            // A second save within one step of the disk's clock would get the same stamp.
            long age = Math.abs(System.currentTimeMillis() - modified.toEpochMilli());
            boolean fresh =
                    age < (modified.equals(modified.truncatedTo(ChronoUnit.SECONDS)) ? COARSEST_MILLIS : FINEST_MILLIS);
            boolean read = attributes.isRegularFile() && attributes.size() <= MOST_READ_BYTES;
            return new Known(fresh ? "" : stamp, read ? Digest.of(file) : stamp);
        } catch (IOException absentOrUnreadable) {
            return new Known("", "unreadable");
        }
    }

    static Set<Path> files(Map<Path, String> snapshot) {
        return snapshot.keySet().stream().filter(file -> !file.equals(TROUBLE)).collect(Collectors.toSet());
    }

    /** The files that were added, changed or deleted. */
    static Set<Path> changes(Map<Path, String> before, Map<Path, String> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(file -> !Objects.equals(before.get(file), after.get(file)))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
