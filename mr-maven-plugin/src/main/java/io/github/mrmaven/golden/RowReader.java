package io.github.mrmaven.golden;

import io.github.mrmaven.text.ByteText;
import io.github.mrmaven.text.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

/** Steps through the rows of a dataset without copying them. Line ends and a leading BOM are left out. */
final class RowReader implements Closeable {
    static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private static final int MAX_ROW_MIB = 120;
    /** Rows that regular expressions work on are held several times over, as strings. */
    private static final int MAX_PARSED_ROW_MIB = 4;

    private static final int FIRST_BUFFER_BYTES = 1 << 16;

    private final List<Dataset.Part> parts;
    private final int maxRowMib;
    private InputStream in = InputStream.nullInputStream();
    private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
    private int filled;
    private int unread;
    private long bufferOffset;
    private int part = -1;
    private long line;
    private int start;
    private int length;

    RowReader(Dataset dataset, Rules rules) {
        parts = dataset.parts();
        maxRowMib = rules.isLiteral() ? MAX_ROW_MIB : MAX_PARSED_ROW_MIB;
    }

    boolean next() throws IOException {
        int scanned = 0;
        while (true) {
            int end = lineFeed(unread + scanned);
            if (end >= 0) {
                return take(end, end + 1);
            }
            scanned = filled - unread;
            if (!fill()) {
                if (scanned > 0) {
                    return take(filled, filled);
                }
                if (!openNextPart()) {
                    return false;
                }
            }
        }
    }

    private int lineFeed(int from) {
        byte[] bytes = buffer;
        for (int at = from; at < filled; at++) {
            if (bytes[at] == '\n') {
                return at;
            }
        }
        return -1;
    }

    private boolean take(int end, int nextRow) {
        start = unread;
        length = end - start;
        // Every trailing CR goes, so that a row reads the same after it was written as a golden file.
        while (length > 0 && buffer[start + length - 1] == '\r') {
            length--;
        }
        unread = nextRow;
        line++;
        return true;
    }

    private boolean fill() throws IOException {
        if (unread > 0) {
            System.arraycopy(buffer, unread, buffer, 0, filled - unread);
            bufferOffset += unread;
            filled -= unread;
            unread = 0;
        } else if (filled == buffer.length) {
            grow();
        }
        int read = in.read(buffer, filled, Math.min(buffer.length - filled, 1 << 18));
        filled += Math.max(read, 0);
        return read >= 0;
    }

    /** Measures the row first, and reads it again: growing by steps would need room for two copies of it. */
    private void grow() throws IOException {
        int limit = (maxRowMib << 20) + "\r\n".length();
        int needed = filled;
        int end = -1;
        while (end < 0 && filled > 0 && needed < limit) {
            filled = in.readNBytes(buffer, 0, Math.min(FIRST_BUFFER_BYTES, limit - needed));
            end = lineFeed(0);
            needed += end < 0 ? filled : end + 1;
        }
        if (end < 0 && needed >= limit) {
            throw new UserError(parts.get(part).name() + ", line " + (line + 1) + ", is longer than " + maxRowMib
                    + " MiB, the limit for a row"
                    + (maxRowMib == MAX_ROW_MIB ? "" : " under tolerance, masks or " + "unorderedItemSeparator")
                    + ". Compare this output with <format>bytes</format>.");
        }
        close();
        // One spare byte lets a last row without a line end meet the end of its file.
        buffer = new byte[needed + 1];
        in = Files.newInputStream(parts.get(part).plain());
        in.skipNBytes(bufferOffset);
        filled = 0;
    }

    private boolean openNextPart() throws IOException {
        if (part + 1 == parts.size()) {
            return false;
        }
        in.close();
        in = Files.newInputStream(parts.get(++part).plain());
        line = 0;
        bufferOffset = 0;
        filled = in.readNBytes(buffer, 0, BOM.length);
        unread = Arrays.equals(buffer, 0, filled, BOM, 0, BOM.length) ? BOM.length : 0;
        return true;
    }

    /** Holds the current row, from {@link #start()} on, until the next call of {@link #next()}. */
    byte[] buffer() {
        return buffer;
    }

    int start() {
        return start;
    }

    int length() {
        return length;
    }

    boolean hasSameBytes(RowReader other) {
        return Arrays.equals(buffer, start, start + length, other.buffer, other.start, other.start + other.length);
    }

    String text() {
        return ByteText.decode(buffer, start, length);
    }

    /** The current row, to be sorted by its bytes. */
    Row keep() {
        long firstBytes = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            firstBytes = (firstBytes << Byte.SIZE) | (i < length ? buffer[start + i] & 0xFF : 0);
        }
        return keep(firstBytes);
    }

    Row keep(long rank) {
        return keep(rank, length <= Row.HEAD_BYTES ? Row.BY_HEAD : Row.boundedKey(buffer, start, length));
    }

    Row keep(long rank, byte[] sortKey) {
        byte[] head = Arrays.copyOfRange(buffer, start, start + Math.min(length, Row.HEAD_BYTES));
        return new Row(rank, sortKey, head, length, part, line, bufferOffset + start);
    }

    @Override
    public void close() throws IOException {
        in.close();
        // A closed reader often stays in scope while the next one reads the same long row. The stream holds it too.
        buffer = new byte[0];
        in = InputStream.nullInputStream();
    }
}
