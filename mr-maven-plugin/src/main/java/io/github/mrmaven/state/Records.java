package io.github.mrmaven.state;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import io.github.mrmaven.files.AtomicFile;
import io.github.mrmaven.protocol.RunResult;
import io.github.mrmaven.report.ScenarioReport;
import io.github.mrmaven.text.ByteText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each goal leaves for the next, as JSON. No result's staleness rests on a time or an absolute path. */
public final class Records {
    private static final int FORMAT = 1;
    private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

    /** A {@code problem} is why the input could not be staged. */
    public record Staged(
            String input, String storage, @Nullable String problem) {
        public boolean holds(String wantedInput, String wantedStorage) {
            return problem == null && wantedInput.equals(input) && wantedStorage.equals(storage);
        }
    }

    /** A {@code result}, or the {@code problem} that prevented one. The first release wrote a {@code fingerprint}. */
    public record Ran(
            String id,
            @Nullable String fingerprint,
            @Nullable Basis basis,
            long millis,
            @Nullable RunResult result,
            @Nullable String problem) {
        public Ran on(Basis newBasis) {
            return new Ran(id, null, newBasis, millis, result, problem);
        }
    }

    /** The {@code digest} covers the fetched files; {@code missing} lists the output paths that did not exist. */
    public record Fetched(
            String runId,
            String digest,
            List<String> missing,
            @Nullable List<String> uncovered,
            @Nullable String problem) {}

    /** The sources and the POM that the classes were last known to be built from. The first release noted no POM. */
    record Compiled(
            String sources,
            @Nullable String otherModules,
            @Nullable String recipe,
            String classes,
            long classesModified,
            @Nullable Map<String, JavaFile> javaFiles) {}

    /** A digest of a Java source, and the digest and time that its class file had then. */
    record JavaFile(String source, String classFile) {}

    /** The constants of each class that those {@code compiled} by then refer to. {@code times} covers the class path's. */
    record Constants(String times, long compiled, Map<String, Map<String, String>> values) {}

    /** Warnings that only the build which made these classes could give. */
    public record Doubts(String classes, List<String> warnings) {}

    /** Digests of what other plugins were given when they made these classes, by a name for the user. */
    public record Given(String classes, Map<String, String> digests) {}

    /** Where the build puts classes and copies of resources, or did so earlier. */
    public record Resources(Set<String> copies) {}

    /** The files among the classes that are copies of a library's, each with its CRC-32. */
    public record Unpacked(Map<String, Long> checksums) {}

    /** A goal's verdicts, for the page that another goal writes. The {@code subject} covers what they were about. */
    public record Reported(String subject, List<ScenarioReport> reports) {}

    private Records() {}

    private static Path file(Path folder, Class<?> type) {
        return folder.resolve(type.getSimpleName().toLowerCase(Locale.ROOT) + ".json");
    }

    /** A record that can't be read is as good as none: the goal that writes it has to run again. */
    public static <T> Optional<T> read(Path folder, Class<T> type) throws IOException {
        try {
            JsonObject json = GSON.fromJson(Files.readString(file(folder, type)), JsonObject.class);
            boolean known =
                    json != null && json.has("format") && json.get("format").getAsInt() == FORMAT;
            return known ? Optional.of(GSON.fromJson(json, type)) : Optional.empty();
        } catch (NoSuchFileException | CharacterCodingException | JsonParseException unusable) {
            return Optional.empty();
        }
    }

    public static void write(Path folder, Object record) throws IOException {
        AtomicFile.write(file(folder, record.getClass()), toJson(record));
    }

    public static String toJson(Object record) {
        JsonObject json = GSON.toJsonTree(record).getAsJsonObject();
        json.addProperty("format", FORMAT);
        // Lone surrogates stand for invalid bytes, and only an escape carries them through UTF-8.
        StringBuilder text = new StringBuilder();
        GSON.toJson(json)
                .codePoints()
                .forEach(point -> text.append(
                        ByteText.isInvalidByte(point) ? String.format("\\u%04x", point) : Character.toString(point)));
        return text.toString();
    }

    public static void delete(Path folder, Class<?> type) throws IOException {
        Files.deleteIfExists(file(folder, type));
    }
}
