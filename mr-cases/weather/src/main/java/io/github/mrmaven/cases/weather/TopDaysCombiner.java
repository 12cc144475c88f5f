package io.github.mrmaven.cases.weather;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;

/** Drops readings early: a day that is not among a split's two hottest can't owe a place to this split. */
public class TopDaysCombiner extends TopDays<Reading, NullWritable> {

    @Override
    void emit(Reading reading, Context context) throws IOException, InterruptedException {
        context.write(reading, NullWritable.get());
    }
}
