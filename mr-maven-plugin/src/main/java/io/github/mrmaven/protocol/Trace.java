package io.github.mrmaven.protocol;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * What one worker saw of a traced run. It lies in the run's folder, beside a log of {@link TraceEvent}s.
 *
 * @param reached the numbers of the probes that were hit
 * @param uses by the numbers of the uploads that were touched
 */
public record Trace(BitSet reached, List<Witness> witnesses, List<Extent> extents, Map<Integer, Use> uses)
        implements Serializable {
    /** In place of a probe's number: the task failed. */
    public static final int FAILURE = 0;

    public static final String FILE_PREFIX = "trace-";

    /**
     * Asks for a trace.
     *
     * @param unitSize how many records to keep of a {@link TraceUnit}; 0 for only the probes
     */
    public record Wish(String folder, int unitSize) implements Serializable {}

    /**
     * A moment at which a probe was hit.
     *
     * @param before the members were given in stages below this
     * @param members the rows or records that the code was working on, the likeliest cause first
     */
    public record Witness(int probe, long before, List<Long> members) implements Serializable {}

    /** A run of events in a log. A stage is a task or one call of a combiner; they are numbered as they start. */
    public record Extent(long stage, String log, long from, long to) implements Serializable {}

    /** How far a job went with a file. Each is further than the one before. */
    public enum Use {
        OPENED,
        /** It is a mapper's split. */
        MAPPED,
        /** The mapper got records from it. */
        RECORDS,
        LINES
    }
}
