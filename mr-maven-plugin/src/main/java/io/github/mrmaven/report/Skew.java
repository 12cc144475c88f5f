package io.github.mrmaven.report;

import io.github.mrmaven.protocol.JobResult;
import io.github.mrmaven.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Notices a reducer that does most of a job's work. */
final class Skew {
    /** Below this, chance explains any imbalance and none costs time. */
    private static final long MEANINGFUL_RECORDS = 10_000;

    private static final int HEAVY_FACTOR = 4;

    private Skew() {}

    static Optional<String> warning(JobResult job) {
        List<Long> records = job.reducerRecords();
        long total = records.stream().mapToLong(Long::longValue).sum();
        if (records.size() < 2 || total < MEANINGFUL_RECORDS) {
            return Optional.empty();
        }
        long most = Collections.max(records);
        double othersMean = (double) (total - most) / (records.size() - 1);
        if (most < HEAVY_FACTOR * othersMean) {
            return Optional.empty();
        }
        return Optional.of("Heavy skew in the job '" + job.name() + "': reducer " + records.indexOf(most) + " of "
                + records.size() + " got " + (100 * most / total) + "% of " + Words.count(total, "record")
                + ". Look for a hot key or an uneven partitioner.");
    }
}
