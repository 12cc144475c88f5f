package io.github.mrmaven.golden;

import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Compares two datasets as streams of bytes, for {@code format=bytes}. */
final class ByteComparison {
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int SHOWN_BYTES = 16;

    private ByteComparison() {}

    static Optional<Mismatch> compare(String name, Dataset expected, Dataset actual) throws IOException {
        long offset;
        try (InputStream golden = expected.bytes();
                InputStream output = actual.bytes()) {
            offset = firstDifference(golden, output);
        }
        if (offset < 0) {
            return Optional.empty();
        }
        String summary = "the bytes differ from offset " + Words.number(offset) + " (expected "
                + Words.count(size(expected), "byte") + ", got " + Words.number(size(actual)) + ")";
        Mismatch.Sample sample = new Mismatch.Sample(
                Mismatch.Kind.CHANGED, "offset " + offset, hex(expected, offset), hex(actual, offset));
        return Optional.of(new Mismatch(name, summary, 0, 0, 1, List.of(sample), List.of()));
    }

    /** The offset of the first byte that differs or that one stream lacks, or -1. */
    static long firstDifference(InputStream left, InputStream right) throws IOException {
        for (long offset = 0; ; offset += CHUNK_BYTES) {
            byte[] chunk = left.readNBytes(CHUNK_BYTES);
            int at = Arrays.mismatch(chunk, right.readNBytes(CHUNK_BYTES));
            if (at >= 0) {
                return offset + at;
            }
            if (chunk.length < CHUNK_BYTES) {
                return -1;
            }
        }
    }

    /** True if each byte value occurs as often in both. */
    static boolean haveSameBytes(Dataset left, Dataset right) throws IOException {
        return Arrays.equals(histogram(left), histogram(right));
    }

    private static long[] histogram(Dataset dataset) throws IOException {
        long[] counts = new long[1 << Byte.SIZE];
        try (InputStream in = dataset.bytes()) {
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                for (byte value : chunk) {
                    counts[value & 0xFF]++;
                }
            }
        }
        return counts;
    }

    private static long size(Dataset dataset) throws IOException {
        long size = 0;
        for (Dataset.Part part : dataset.parts()) {
            size += Files.size(part.plain());
        }
        return size;
    }

    private static String hex(Dataset dataset, long offset) throws IOException {
        try (InputStream in = dataset.bytes()) {
            in.skipNBytes(offset);
            byte[] shown = in.readNBytes(SHOWN_BYTES);
            return shown.length == 0 ? "(end)" : HexFormat.ofDelimiter(" ").formatHex(shown);
        }
    }
}
