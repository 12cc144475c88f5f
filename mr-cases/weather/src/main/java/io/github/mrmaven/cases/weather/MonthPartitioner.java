package io.github.mrmaven.cases.weather;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** Sends all readings of a month to one reducer, from every mapper and every JVM. */
public class MonthPartitioner extends Partitioner<Reading, NullWritable> {

    @Override
    public int getPartition(Reading reading, NullWritable nothing, int reducers) {
        return reading.monthNumber() % reducers;
    }
}
