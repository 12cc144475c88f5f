package io.github.mrmaven.worker.sample;

import io.github.mrmaven.protocol.TraceEvent;
import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RawKeyValueIterator;

/** Turns records into {@link TraceEvent}s, so that a record that one stage gives is known again where another takes it. */
final class Hashes {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    static long of(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        for (int i = from; i < to; i++) {
            hash = hash * MULTIPLIER + bytes[i];
        }
        hash = (hash ^ (hash >>> 31)) * MULTIPLIER;
        return hash ^ (hash >>> 32);
    }

    static long line(byte[] bytes, int from, int to) {
        long hash = of(bytes, from, to);
        return TraceEvent.taken(hash, hash);
    }

    /** The record that the iterator is at. */
    static long record(RawKeyValueIterator records) throws IOException {
        return TraceEvent.taken(of(records.getKey()), of(records.getValue()));
    }

    private static long of(DataInputBuffer buffer) {
        return of(buffer.getData(), buffer.getPosition(), buffer.getLength());
    }

    /** It runs only the code that Hadoop runs to write the record. */
    static long record(Writable key, Writable value) throws IOException {
        DataOutputBuffer bytes = new DataOutputBuffer();
        key.write(bytes);
        int keyEnd = bytes.getLength();
        value.write(bytes);
        return TraceEvent.taken(of(bytes.getData(), 0, keyEnd), of(bytes.getData(), keyEnd, bytes.getLength()));
    }
}
