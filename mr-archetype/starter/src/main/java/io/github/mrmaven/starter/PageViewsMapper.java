package io.github.mrmaven.starter;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Emits {@code (page, views)} for each line, and counts the lines that it can't read. */
public class PageViewsMapper extends Mapper<LongWritable, Text, Text, LongWritable> {

    /** Each scenario's {@code scenario.properties} says how many of these to expect. */
    public enum Records {
        MALFORMED
    }

    // Hadoop serializes what is written at once, so two objects serve all records.
    private final Text page = new Text();
    private final LongWritable views = new LongWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
        String text = line.toString();
        Optional<PageViewsParser.Entry> entry = PageViewsParser.parse(text);
        if (entry.isPresent()) {
            page.set(entry.get().page());
            views.set(entry.get().views());
            context.write(page, views);
        } else if (!text.isBlank()) {
            context.getCounter(Records.MALFORMED).increment(1);
        }
    }
}
