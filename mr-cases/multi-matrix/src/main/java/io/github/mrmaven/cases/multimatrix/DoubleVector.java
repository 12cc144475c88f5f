package io.github.mrmaven.cases.multimatrix;

import static java.util.stream.Collectors.joining;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.hadoop.io.Writable;

/**
 * A row or column. Unlike an ArrayWritable it reads into the array that it already has. {@link #valueOf} and {@link
 * #toString} let the scenarios keep it as text.
 */
public class DoubleVector implements Writable {
    private double[] values = new double[0];

    /** Parses numbers separated by commas, as in {@code 1.5,2,-3}. */
    public static DoubleVector valueOf(String text) {
        String[] items = text.split(",", -1);
        DoubleVector vector = new DoubleVector();
        double[] values = vector.resize(items.length);
        for (int i = 0; i < items.length; i++) {
            values[i] = number(items[i].strip());
        }
        return vector;
    }

    /** Double.parseDouble would also take NaN, 1d and hexadecimal. */
    private static double number(String text) {
        double value;
        try {
            value = new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            value = Double.NaN;
        }
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("'" + text + "' is no finite number; expected a list such as 1.5,2,-3");
        }
        return value;
    }

    /** The vector's own array. */
    double[] values() {
        return values;
    }

    /** The vector's own array, of this size, to be overwritten. */
    double[] resize(int size) {
        if (values.length != size) {
            values = new double[size];
        }
        return values;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(values.length);
        for (double value : values) {
            out.writeDouble(value);
        }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        resize(in.readInt());
        for (int i = 0; i < values.length; i++) {
            values[i] = in.readDouble();
        }
    }

    @Override
    public String toString() {
        return Arrays.stream(values).mapToObj(Double::toString).collect(joining(","));
    }
}
