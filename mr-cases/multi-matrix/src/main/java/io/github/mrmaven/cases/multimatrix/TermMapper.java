package io.github.mrmaven.cases.multimatrix;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Turns each column of one matrix into its term of S. */
public abstract class TermMapper extends Mapper<IntWritable, DoubleVector, IntWritable, Term> {
    private static final double DEFAULT_MU = 0.5;

    private final Factor factor = new Factor();
    private final Term term = new Term();
    private double scale;
    private boolean premultiplied;

    TermMapper(Source source) {
        term.source = source;
    }

    @Override
    protected void setup(Context context) throws IOException {
        Configuration conf = context.getConfiguration();
        factor.read(new Path(new File(MultiMatrix.FACTOR_LINK).toURI()), conf);
        scale = term.source == Source.BASE ? 1 : conf.getDouble(MultiMatrix.MU, DEFAULT_MU);
        // getBoolean would take a misspelt value for false.
        String flag = conf.getTrimmed(MultiMatrix.BASE_PREMULTIPLIED, "false");
        if (!flag.equalsIgnoreCase("true") && !flag.equalsIgnoreCase("false")) {
            throw new IOException(MultiMatrix.BASE_PREMULTIPLIED + " must be true or false, not " + flag);
        }
        premultiplied = term.source == Source.BASE && Boolean.parseBoolean(flag);
    }

    @Override
    protected void map(IntWritable number, DoubleVector column, Context context)
            throws IOException, InterruptedException {
        double[] values = column.values();
        int size = premultiplied ? factor.height() : factor.width();
        if (number.get() < 0 || values.length != size) {
            throw new IOException("Column " + number + " of " + term.source.symbol
                    + " does not fit F. Expected a column counted from 0 with " + size + " values, but got "
                    + values.length + ": " + column);
        }
        if (premultiplied) {
            System.arraycopy(values, 0, term.column.resize(size), 0, size);
        } else {
            factor.multiply(scale, values, term.column);
        }
        context.write(number, term);
    }

    /** Reads B. */
    public static class OfBase extends TermMapper {
        public OfBase() {
            super(Source.BASE);
        }
    }

    /** Reads u. */
    public static class OfU extends TermMapper {
        public OfU() {
            super(Source.U);
        }
    }

    /** Reads s. */
    public static class OfS extends TermMapper {
        public OfS() {
            super(Source.S);
        }
    }

    /** Reads b. */
    public static class OfB extends TermMapper {
        public OfB() {
            super(Source.B);
        }
    }

    /** Reads d. */
    public static class OfD extends TermMapper {
        public OfD() {
            super(Source.D);
        }
    }
}
