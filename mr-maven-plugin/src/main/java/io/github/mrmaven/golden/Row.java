package io.github.mrmaven.golden;

import io.github.mrmaven.text.ByteText;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.commons.io.input.BoundedInputStream;

/** A row set aside for sorting. Only its head stays in memory; the rest of a long row is read again when needed. */
final class Row {
    static final int HEAD_BYTES = 1024;
    /** As a sort key, says that the row sorts by its head. */
    static final byte[] BY_HEAD = new byte[0];

    static final Comparator<Row> FILE_ORDER =
            Comparator.<Row>comparingInt(row -> row.part).thenComparingLong(row -> row.line);

    /** The most that {@link #write} puts out. */
    static final int MOST_WRITTEN_BYTES = 3 * HEAD_BYTES;

    private static final int OBJECT_OVERHEAD = 80;

    /** Orders rows before their sort keys do, without a look into other memory. */
    final long rank;

    final byte[] head;
    final int length;
    private final byte[] sortKey;
    private final int part;
    private final long line;
    private final long offset;

    Row(long rank, byte[] sortKey, byte[] head, int length, int part, long line, long offset) {
        this.rank = rank;
        this.sortKey = sortKey.length == 0 ? head : sortKey;
        this.head = head;
        this.length = length;
        this.part = part;
        this.line = line;
        this.offset = offset;
    }

    /** A key of bounded size that is equal only for equal bytes, and orders by the first {@link #HEAD_BYTES}. */
    static byte[] boundedKey(byte[] bytes, int start, int length) {
        if (length <= HEAD_BYTES) {
            return Arrays.copyOfRange(bytes, start, start + length);
        }
        try {
            MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
            sha256.update(bytes, start, length);
            return ByteBuffer.allocate(HEAD_BYTES + sha256.getDigestLength())
                    .put(bytes, start, HEAD_BYTES)
                    .put(sha256.digest())
                    .array();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    int compareKeys(Row other) {
        return rank != other.rank
                ? Long.compareUnsigned(rank, other.rank)
                : Arrays.compareUnsigned(sortKey, other.sortKey);
    }

    String place(Dataset dataset) {
        return dataset.parts().get(part).name() + ":" + line;
    }

    InputStream content(Dataset dataset) throws IOException {
        if (length == head.length) {
            return new ByteArrayInputStream(head);
        }
        InputStream file = Files.newInputStream(dataset.parts().get(part).plain());
        file.skipNBytes(offset);
        return new BufferedInputStream(BoundedInputStream.builder()
                .setInputStream(file)
                .setMaxCount(length)
                .get());
    }

    void copyTo(OutputStream out, Dataset dataset) throws IOException {
        if (length == head.length) {
            out.write(head);
            return;
        }
        try (InputStream content = content(dataset)) {
            content.transferTo(out);
        }
    }

    String text(Dataset dataset) throws IOException {
        try (InputStream content = content(dataset)) {
            return ByteText.decode(content.readAllBytes());
        }
    }

    int memory() {
        return OBJECT_OVERHEAD + head.length + (sortKey == head ? 0 : sortKey.length);
    }

    void write(ByteBuffer out) {
        byte[] key = sortKey == head ? BY_HEAD : sortKey;
        out.putLong(rank)
                .putShort((short) key.length)
                .put(key)
                .putShort((short) head.length)
                .put(head);
        out.putInt(length).putInt(part).putLong(line).putLong(offset);
    }

    static Row read(ByteBuffer in) {
        return new Row(
                in.getLong(), readBytes(in), readBytes(in), in.getInt(), in.getInt(), in.getLong(), in.getLong());
    }

    private static byte[] readBytes(ByteBuffer in) {
        int size = in.getShort();
        byte[] bytes = size == 0 ? BY_HEAD : new byte[size];
        in.get(bytes);
        return bytes;
    }
}
