package io.github.mrmaven.golden;

import static java.util.Objects.requireNonNull;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Rows in the order of their sort keys, sorted on disk when they outgrow a fixed share of memory. */
final class SortedRows implements Closeable {
    /** Gives the next row, or null at the end. */
    interface Source {
        @Nullable
        Row next() throws IOException;
    }

    /** Small enough for the processor's cache, whose misses are most of a larger sort. */
    private static final long MEMORY_BYTES = 10L << 20;

    private static final int BUFFER_BYTES = 1 << 15;

    private final IteratingSorter<Row> sorter;
    private final Iterator<Row> rows;
    private @Nullable Row current;

    SortedRows(Source source, Path scratch) throws IOException {
        SortConfig config = new SortConfig()
                .withMaxMemoryUsage(MEMORY_BYTES)
                .withTempFileProvider(
                        () -> Files.createTempFile(scratch, "sort", null).toFile());
        DataReaderFactory<Row> readers = new DataReaderFactory<>() {
            @Override
            public DataReader<Row> constructReader(InputStream in) {
                return reader(spilled(in), in);
            }
        };
        DataWriterFactory<Row> writers = new DataWriterFactory<>() {
            @Override
            public DataWriter<Row> constructWriter(OutputStream out) {
                return new Spill(out);
            }
        };
        sorter = new IteratingSorter<>(new WideMerge(config), readers, writers, SortedRows::compare);
        rows = sorter.sort(reader(source, () -> {}));
        advance();
    }

    private static int compare(Row left, Row right) {
        int byKey = left.compareKeys(right);
        return byKey != 0 ? byKey : Row.FILE_ORDER.compare(left, right);
    }

    /** The row that {@link #take()} gives next, or null at the end. */
    @Nullable
    Row peek() {
        return current;
    }

    Row take() {
        Row taken = requireNonNull(current);
        advance();
        return taken;
    }

    boolean nextHasKeyOf(Row row) {
        return current != null && current.compareKeys(row) == 0;
    }

    /** The smaller of the two next rows, or null when both are at their end. */
    static @Nullable Row smallest(SortedRows left, SortedRows right) {
        if (left.current == null || right.current == null) {
            return left.current == null ? right.current : left.current;
        }
        return left.current.compareKeys(right.current) <= 0 ? left.current : right.current;
    }

    private void advance() {
        current = rows.hasNext() ? rows.next() : null;
    }

    @Override
    public void close() {
        sorter.close();
    }

    /** Reads what a {@link Spill} wrote. */
    private static Source spilled(InputStream in) {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).flip();
        return () -> {
            if (buffer.remaining() < Row.MOST_WRITTEN_BYTES) {
                buffer.compact();
                buffer.position(buffer.position()
                                + in.readNBytes(buffer.array(), buffer.position(), buffer.remaining()))
                        .flip();
            }
            return buffer.hasRemaining() ? Row.read(buffer) : null;
        };
    }

    private static DataReader<Row> reader(Source source, Closeable resource) {
        return new DataReader<>() {
            @Override
            public @Nullable Row readNext() throws IOException {
                return source.next();
            }

            @Override
            public int estimateSizeInBytes(Row row) {
                return row.memory();
            }

            @Override
            public void close() throws IOException {
                resource.close();
            }
        };
    }

    /** The library merges 16 files at a time, which costs a second pass over the disk for 10 million short rows. */
    private static final class WideMerge extends SortConfig {
        private static final int FILES = 400;

        WideMerge(SortConfig base) {
            super(base, FILES);
        }
    }

    /** Writes rows to a scratch file. */
    private static final class Spill extends DataWriter<Row> {
        private final OutputStream out;
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);

        Spill(OutputStream out) {
            this.out = out;
        }

        @Override
        public void writeEntry(Row row) throws IOException {
            if (buffer.remaining() < Row.MOST_WRITTEN_BYTES) {
                flush();
            }
            row.write(buffer);
        }

        private void flush() throws IOException {
            out.write(buffer.array(), 0, buffer.position());
            buffer.clear();
        }

        @Override
        public void close() throws IOException {
            try (out) {
                flush();
            }
        }
    }
}
