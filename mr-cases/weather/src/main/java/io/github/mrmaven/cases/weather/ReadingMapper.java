package io.github.mrmaven.cases.weather;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Emits each reading as a key, since only keys are sorted. */
public class ReadingMapper extends Mapper<LongWritable, Text, Reading, NullWritable> {
    private final ReadingParser parser = new ReadingParser();
    private final Reading reading = new Reading();

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
        try {
            if (parser.parse(line, reading)) {
                context.write(reading, NullWritable.get());
            }
        } catch (IllegalArgumentException e) {
            Path file = ((FileSplit) context.getInputSplit()).getPath();
            throw new IOException(
                    file + ": " + e.getMessage() + ". Expected " + ReadingParser.FORM + ", but got: " + line);
        }
    }
}
