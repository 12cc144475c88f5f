package io.github.mrmaven.cases.multimatrix;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** One matrix's share of a column of S. */
public class Term implements Writable {
    private static final Source[] SOURCES = Source.values();

    final DoubleVector column = new DoubleVector();
    Source source = Source.BASE;

    @Override
    @SuppressWarnings("EnumOrdinal") // Only this job's own reducers read the number back.
    public void write(DataOutput out) throws IOException {
        out.writeByte(source.ordinal());
        column.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        source = SOURCES[in.readByte()];
        column.readFields(in);
    }
}
