package io.github.mrmaven.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.text.Platform;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;

/**
 * Turns paths into text, with slashes on every system, and back. In a locale such as C the JDK can do that for ASCII only, but a path keeps its bytes
 * and a URI spells them out, so there they are taken for UTF-8.
 */
public final class FileNames {
    public static final boolean ASCII_ONLY =
            Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8")).equals(US_ASCII);

    private FileNames() {}

    public static String text(Path path) {
        if (isSpelledOut(path.toString()) || !path.getFileSystem().equals(FileSystems.getDefault())) {
            return Platform.slashes(path.toString());
        }
        return Path.of("/")
                .resolve(path)
                .toUri()
                .getPath()
                .replaceFirst("/$", "")
                .substring(path.isAbsolute() ? 0 : 1);
    }

    public static Path path(String text) {
        if (isSpelledOut(text)) {
            return Path.of(text);
        }
        String escaped = HexFormat.of()
                .withPrefix("%")
                .formatHex(text.replaceAll("^/+|/+$|(?<=/)/+", "").getBytes(UTF_8));
        Path absolute = Path.of(URI.create("file:///" + escaped.replace("%2f", "/")));
        return text.startsWith("/") ? absolute : absolute.subpath(0, absolute.getNameCount());
    }

    /** Nothing if the text can't be a path here, as a glob can't on Windows. */
    public static Optional<Path> ifPath(String text) {
        try {
            return Optional.of(path(text));
        } catch (IllegalArgumentException other) {
            return Optional.empty();
        }
    }

    public static Path resolve(Path folder, String relative) {
        return folder.resolve(path(relative));
    }

    public static String relative(Path folder, Path file) {
        return text(folder.relativize(file));
    }

    private static boolean isSpelledOut(String text) {
        return !ASCII_ONLY || US_ASCII.newEncoder().canEncode(text);
    }
}
