package io.github.mrmaven.cases.matrix;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** A value and the row that it came from, on its way to its column's reducer. */
public class Cell implements Writable {
    private int row;
    private BigDecimal value = BigDecimal.ZERO;

    void set(int newRow, BigDecimal newValue) {
        row = newRow;
        value = newValue;
    }

    int row() {
        return row;
    }

    BigDecimal value() {
        return value;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        WritableUtils.writeVInt(out, row);
        Text.writeString(out, value.toString());
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        row = WritableUtils.readVInt(in);
        value = new BigDecimal(Text.readString(in));
    }
}
