package io.github.mrmaven.sample;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;

/** Finds any line of a plain text file of any size. Lines end as Hadoop ends them, and are counted from 0. */
final class LineFile {
    private static final int LINES_A_MARK = 128;

    /** Hears of each line in turn, until it gives false. */
    private interface Visitor {
        boolean line(long start, long end, boolean blank);
    }

    final Path file;
    /** For every so many lines: the offset, and how many lines before it are not blank. */
    private final List<long[]> marks = new ArrayList<>();

    private long lines;
    private long filled;

    LineFile(Path file) throws IOException {
        this.file = file;
        scan(0, (start, end, blank) -> {
            if (lines++ % LINES_A_MARK == 0) {
                marks.add(new long[] {start, filled});
            }
            filled += blank ? 0 : 1;
            return true;
        });
    }

    long lines() {
        return lines;
    }

    /** The line that holds this byte. */
    long lineAt(long offset) throws IOException {
        int mark = lastMarkUpTo(0, offset);
        return linesFrom(mark, (start, end, blank) -> end <= offset);
    }

    /** The line that staging made this record of. It leaves blank ones out. */
    long lineOfRecord(long record) throws IOException {
        int mark = lastMarkUpTo(1, record);
        AtomicLong before = new AtomicLong(marks.get(mark)[1]);
        return linesFrom(mark, (start, end, blank) -> blank || before.getAndIncrement() < record);
    }

    private int lastMarkUpTo(int column, long value) {
        int found = Collections.binarySearch(
                marks, new long[] {value, value}, Comparator.comparingLong(mark -> mark[column]));
        return found >= 0 ? found : -found - 2;
    }

    /** The first line from that mark on that is not passed, or else the last. */
    private long linesFrom(int mark, Visitor passes) throws IOException {
        return Math.min(lines - 1, (long) mark * LINES_A_MARK + scan(marks.get(mark)[0], passes));
    }

    long recordsBefore(long line) throws IOException {
        if (line >= lines) {
            return filled;
        }
        long[] mark = marks.get((int) (line / LINES_A_MARK));
        AtomicLong records = new AtomicLong(mark[1]);
        AtomicLong left = new AtomicLong(line % LINES_A_MARK);
        scan(mark[0], (start, end, blank) -> {
            boolean before = left.getAndDecrement() > 0;
            records.addAndGet(before && !blank ? 1 : 0);
            return before;
        });
        return records.get();
    }

    long offsetOf(long line) throws IOException {
        if (line >= lines) {
            return Files.size(file);
        }
        AtomicLong offset = new AtomicLong();
        AtomicLong left = new AtomicLong(line % LINES_A_MARK);
        scan(marks.get((int) (line / LINES_A_MARK))[0], (start, end, blank) -> {
            offset.set(start);
            return left.getAndDecrement() > 0;
        });
        return offset.get();
    }

    void copy(long fromLine, long toLine, OutputStream out) throws IOException {
        long start = offsetOf(fromLine);
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(start);
            IOUtils.copyLarge(in, out, 0, offsetOf(toLine) - start);
        }
    }

    /** Gives the number of lines for which the visitor gave true. */
    private long scan(long from, Visitor visitor) throws IOException {
        long passed = 0;
        long start = from;
        long at = from;
        boolean blank = true;
        byte last = 0;
        byte[] bytes = new byte[8192];
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            for (int read = in.read(bytes); read >= 0; read = in.read(bytes)) {
                for (int i = 0; i < read; i++, at++) {
                    // Only the byte after a carriage return shows that the line has ended.
                    if (last == '\n' || (last == '\r' && bytes[i] != '\n')) {
                        if (!visitor.line(start, at, blank)) {
                            return passed;
                        }
                        passed++;
                        start = at;
                        blank = true;
                    }
                    last = bytes[i];
                    blank &= Byte.toUnsignedInt(last) <= ' ';
                }
            }
        }
        return start < at && visitor.line(start, at, blank) ? passed + 1 : passed;
    }
}
