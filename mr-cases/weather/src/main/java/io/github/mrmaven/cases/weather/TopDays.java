package io.github.mrmaven.cases.weather;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Picks the hottest reading of each of a month's two hottest days, which the sort has put first. */
abstract class TopDays<K, V> extends Reducer<Reading, NullWritable, K, V> {

    abstract void emit(Reading reading, Context context) throws IOException, InterruptedException;

    @Override
    protected void reduce(Reading reading, Iterable<NullWritable> group, Context context)
            throws IOException, InterruptedException {
        // Each step through the values also reads the next key of the group into the same object.
        Iterator<NullWritable> values = group.iterator();
        values.next();
        int hottestDay = reading.day();
        emit(reading, context);
        while (values.hasNext()) {
            values.next();
            if (reading.day() != hottestDay) {
                emit(reading, context);
                return;
            }
        }
    }
}
