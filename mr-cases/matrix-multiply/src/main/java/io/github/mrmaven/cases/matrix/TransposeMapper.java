package io.github.mrmaven.cases.matrix;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import org.apache.hadoop.io.IntWritable;

/** Sends each cell to its column. */
public class TransposeMapper extends RowMapper<Cell> {
    /** No real column: every row signs in here, so that one reducer sees a repeated row, whichever split it is in. */
    static final int ROLL_CALL = 0;

    private final IntWritable column = new IntWritable();
    private final Cell cell = new Cell();

    @Override
    void map(MatrixRow row, Context context) throws IOException, InterruptedException {
        emit(ROLL_CALL, row.number(), BigDecimal.ZERO, context);
        if (row.cells().isEmpty()) {
            // Step 2 must still learn that this row exists.
            emit(1, row.number(), BigDecimal.ZERO, context);
        }
        for (Map.Entry<Integer, BigDecimal> entry : row.cells().entrySet()) {
            emit(entry.getKey(), row.number(), entry.getValue(), context);
        }
    }

    private void emit(int columnNumber, int rowNumber, BigDecimal value, Context context)
            throws IOException, InterruptedException {
        column.set(columnNumber);
        cell.set(rowNumber, value);
        context.write(column, cell);
    }
}
