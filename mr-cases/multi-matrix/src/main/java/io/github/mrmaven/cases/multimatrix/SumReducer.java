package io.github.mrmaven.cases.multimatrix;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/** Writes a column's four weighted terms, and the sum of all five. */
public class SumReducer extends Reducer<IntWritable, Term, IntWritable, DoubleVector> {
    private final Map<Source, DoubleVector> terms = new EnumMap<>(Source.class);
    private final Set<Source> missing = EnumSet.noneOf(Source.class);
    private final DoubleVector sum = new DoubleVector();
    private MultipleOutputs<IntWritable, DoubleVector> outputs;

    @Override
    protected void setup(Context context) {
        outputs = new MultipleOutputs<>(context);
        for (Source source : Source.values()) {
            terms.put(source, new DoubleVector());
        }
    }

    @Override
    protected void reduce(IntWritable number, Iterable<Term> arrivals, Context context)
            throws IOException, InterruptedException {
        missing.addAll(terms.keySet());
        int size = 0;
        for (Term term : arrivals) {
            if (!missing.remove(term.source)) {
                throw new IOException("Column " + number + " of " + term.source.symbol + " appears twice");
            }
            size = term.column.values().length;
            System.arraycopy(
                    term.column.values(),
                    0,
                    requireNonNull(terms.get(term.source)).resize(size),
                    0,
                    size);
        }
        if (!missing.isEmpty()) {
            throw new IOException("Column " + number + " is missing from "
                    + missing.iterator().next().symbol + ". B, u, s, b and d must have the same columns");
        }
        // Rounding depends on the order of a sum, so it is taken in a fixed one, not in the shuffle's.
        double[] total = sum.resize(size);
        Arrays.fill(total, 0);
        for (Map.Entry<Source, DoubleVector> term : terms.entrySet()) {
            for (int i = 0; i < size; i++) {
                total[i] += term.getValue().values()[i];
            }
            if (term.getKey() != Source.BASE) {
                outputs.write(term.getKey().output, number, term.getValue());
            }
        }
        outputs.write(MultiMatrix.SUM_OUTPUT, number, sum);
    }

    /** Without this the files may be cut short, and the job would still succeed. */
    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
        outputs.close();
    }
}
