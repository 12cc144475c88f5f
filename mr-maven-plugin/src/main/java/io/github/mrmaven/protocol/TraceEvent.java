package io.github.mrmaven.protocol;

/**
 * One entry of a traced run's log, packed into a long, since there is one for each record that a task takes or gives.
 * A record is known by a hash of its key and one of its value, which is never 0.
 */
public final class TraceEvent {
    /** Starts a {@link TraceUnit}. */
    public static final long BEGIN = 0;

    public static final int MOST_FILES = 1 << 19;

    private static final long ROW = 1L << 62;
    private static final long TAKEN = 2L << 62;
    private static final long GIVEN = 3L << 62;
    private static final int POSITION_BITS = 43;
    private static final long VALUE = (1L << 22) - 1;

    private TraceEvent() {}

    /** A line of the run's upload of that number. Its position is a byte, or in a SequenceFile a record's number. */
    public static long row(int upload, long position) {
        return ROW | ((long) upload << POSITION_BITS) | position;
    }

    public static boolean isRow(long event) {
        return (event & GIVEN) == ROW;
    }

    public static int upload(long row) {
        return (int) ((row & ~GIVEN) >> POSITION_BITS);
    }

    public static long position(long row) {
        return row & ((1L << POSITION_BITS) - 1);
    }

    public static long taken(long keyHash, long valueHash) {
        return TAKEN | (keyHash & ~GIVEN & ~VALUE) | Math.max(1, valueHash & VALUE);
    }

    /** Stands for any record with the same key. */
    public static long anyValue(long taken) {
        return taken & ~VALUE;
    }

    public static long asGiven(long taken) {
        return taken | GIVEN;
    }

    public static boolean isGiven(long event) {
        return (event & GIVEN) == GIVEN;
    }

    public static long asTaken(long given) {
        return (given & ~GIVEN) | TAKEN;
    }
}
