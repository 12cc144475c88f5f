package io.github.mrmaven.cases.wordcount;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Emits {@code (word, 1)} for each word. */
public class WordMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final WordScanner words = new WordScanner();
    private final Text word = new Text();
    private final LongWritable one = new LongWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
        words.reset(line);
        try {
            while (words.next(word)) {
                context.write(word, one);
            }
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    ((FileSplit) context.getInputSplit()).getPath() + ": " + e.getMessage() + ": " + line);
        }
    }
}
