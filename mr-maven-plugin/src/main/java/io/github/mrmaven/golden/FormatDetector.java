package io.github.mrmaven.golden;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.mrmaven.protocol.FileFormat;
import io.github.mrmaven.text.ByteText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tells what a file holds from its first and last bytes. */
public final class FormatDetector {
    private static final int SAMPLE_BYTES = 8192;
    private static final int TAIL_BYTES = 4;

    private FormatDetector() {}

    /** Null for lines of text. */
    public static @Nullable FileFormat of(Path file) throws IOException {
        byte[] sample;
        byte[] last;
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            InputStream in = Channels.newInputStream(channel);
            sample = in.readNBytes(SAMPLE_BYTES);
            channel.position(Math.max(0, channel.size() - TAIL_BYTES));
            last = in.readNBytes(TAIL_BYTES);
        }
        String head = new String(sample, ISO_8859_1);
        String tail = new String(last, ISO_8859_1);
        return Arrays.stream(FileFormat.values())
                .filter(format -> (head + tail).matches(format.signature))
                .findFirst()
                .orElse(head.indexOf(0) >= 0 && !isLinesOfText(sample, tail) ? FileFormat.BINARY : null);
    }

    /** A stray NUL in a row does not make a file binary. */
    private static boolean isLinesOfText(byte[] sample, String tail) {
        int wholeLines = new String(sample, ISO_8859_1).lastIndexOf('\n') + 1;
        return tail.endsWith("\n") && !ByteText.hasInvalidBytes(ByteText.decode(sample, 0, wholeLines));
    }
}
