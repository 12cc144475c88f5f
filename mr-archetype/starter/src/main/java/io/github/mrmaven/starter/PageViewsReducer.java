package io.github.mrmaven.starter;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up a page's views. It is also the combiner, which is safe because a sum of sums is the sum. */
public class PageViewsReducer extends Reducer<Text, LongWritable, Text, LongWritable> {
    private final LongWritable total = new LongWritable();

    @Override
    protected void reduce(Text page, Iterable<LongWritable> counts, Context context)
            throws IOException, InterruptedException {
        long views = 0;
        for (LongWritable count : counts) {
            views = Math.addExact(views, count.get());
        }
        total.set(views);
        context.write(page, total);
    }
}
