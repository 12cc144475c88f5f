package io.github.mrmaven.worker.sample;

import io.github.mrmaven.protocol.Trace;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the events of all stages into one file, and notes which are whose. */
final class EventLog {
    private final Path file;
    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final List<Trace.Extent> extents = new ArrayList<>();
    private long lastStage;
    private long stage;
    private long start;
    private long written;

    EventLog(Path file, long firstStage) throws IOException {
        this.file = file;
        // Not a channel, which an interrupted task would close.
        out = new FileOutputStream(file.toFile());
        lastStage = firstStage;
        stage = firstStage;
    }

    long newStage() {
        return ++lastStage;
    }

    void write(long ofStage, long event) throws IOException {
        if (ofStage != stage) {
            endExtent();
            stage = ofStage;
        }
        if (!buffer.hasRemaining()) {
            flush();
        }
        buffer.putLong(event);
        written++;
    }

    private void endExtent() {
        extents.add(new Trace.Extent(stage, file.toString(), start, written));
        start = written;
    }

    private void flush() throws IOException {
        out.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }

    List<Trace.Extent> finish() throws IOException {
        try (out) {
            flush();
        }
        endExtent();
        return extents;
    }
}
