package io.github.mrmaven.cases.matrix;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Parses each line of a matrix, and names the file and the line if it or its subclass refuses one. */
abstract class RowMapper<V> extends Mapper<LongWritable, Text, IntWritable, V> {

    abstract void map(MatrixRow row, Context context) throws IOException, InterruptedException;

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
        String text = line.toString();
        try {
            if (!text.isBlank()) {
                map(MatrixRow.parse(text), context);
            }
        } catch (IllegalArgumentException e) {
            Path file = ((FileSplit) context.getInputSplit()).getPath();
            throw new IOException(file + ": " + e.getMessage() + ". Expected " + MatrixRow.FORM + ", but got: " + text);
        }
    }
}
