package io.github.mrmaven.files;

import io.github.mrmaven.text.ByteText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells a generator's output among the sources by the notice that generators put in. */
public final class GeneratedJava {
    private static final Pattern NOTICE =
            Pattern.compile("(?i)generated (?:by|on|from|with)|@[\\w.]*Generated|do not (?:edit|modify)");

    private GeneratedJava() {}

    public static boolean saysSo(Path file) throws IOException {
        return Files.isRegularFile(file)
                && NOTICE.matcher(ByteText.decode(Files.readAllBytes(file))).find();
    }
}
