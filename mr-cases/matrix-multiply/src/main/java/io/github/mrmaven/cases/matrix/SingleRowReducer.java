package io.github.mrmaven.cases.matrix;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Passes each product row on. Only here can a row that the left matrix repeats in two splits be noticed. */
public class SingleRowReducer extends Reducer<IntWritable, Text, IntWritable, Text> {

    @Override
    protected void reduce(IntWritable row, Iterable<Text> products, Context context)
            throws IOException, InterruptedException {
        Iterator<Text> found = products.iterator();
        context.write(row, found.next());
        if (found.hasNext()) {
            throw new IOException("Row " + row + " appears twice in the left matrix. Give each row one line.");
        }
    }
}
