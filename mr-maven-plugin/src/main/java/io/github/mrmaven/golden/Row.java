package io.github.mrmaven.golden;

import io.github.mrmaven.text.ByteText;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;

/** A row set aside for sorting. Only its head stays in memory; the rest of a long row is read again when needed. */
final class Row {
    static final int HEAD_BYTES = 1024;
    /** As a sort key, says that the row sorts by its head. */
    static final byte[] BY_HEAD = new byte[0];

    static final Comparator<Row> FILE_ORDER =
            Comparator.<Row>comparingInt(row -> row.part).thenComparingLong(row -> row.line);

    private static final int OBJECT_OVERHEAD = 96;

    final byte[] head;
    final int length;
    private final byte[] sortKey;
    private final int part;
    private final long line;
    private final long offset;

    Row(byte[] sortKey, byte[] head, int length, int part, long line, long offset) {
        // Most keys are the row itself, and sharing them nearly halves what a sort spills.
        this.sortKey = sortKey.length == 0 || Arrays.equals(sortKey, head) ? head : sortKey;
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
        return Arrays.compareUnsigned(sortKey, other.sortKey);
    }

    Row withKey(byte[] key) {
        return new Row(key, head, length, part, line, offset);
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

    String text(Dataset dataset) throws IOException {
        try (InputStream content = content(dataset)) {
            return ByteText.decode(content.readAllBytes());
        }
    }

    int memory() {
        return OBJECT_OVERHEAD + head.length + (sortKey == head ? 0 : sortKey.length);
    }

    void write(DataOutput out) throws IOException {
        for (byte[] bytes : List.of(sortKey == head ? BY_HEAD : sortKey, head)) {
            out.writeShort(bytes.length);
            out.write(bytes);
        }
        out.writeInt(length);
        out.writeInt(part);
        out.writeLong(line);
        out.writeLong(offset);
    }

    static Row read(DataInput in) throws IOException {
        return new Row(readBytes(in), readBytes(in), in.readInt(), in.readInt(), in.readLong(), in.readLong());
    }

    private static byte[] readBytes(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readUnsignedShort()];
        in.readFully(bytes);
        return bytes;
    }
}
