package io.github.mrmaven.cases.matrix;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes a column as a row. It sorts the cells itself, because the shuffle delivers them in no fixed order. */
public class TransposeReducer extends Reducer<IntWritable, Cell, IntWritable, Text> {
    private final SortedMap<Integer, BigDecimal> byRow = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();
    private final Text line = new Text();

    @Override
    protected void reduce(IntWritable column, Iterable<Cell> cells, Context context)
            throws IOException, InterruptedException {
        byRow.clear();
        for (Cell cell : cells) {
            if (byRow.put(cell.row(), cell.value()) != null) {
                throw new IOException(
                        "Row " + cell.row() + " appears twice in the right matrix. Give each row one line.");
            }
        }
        if (column.get() != TransposeMapper.ROLL_CALL) {
            text.setLength(0);
            byRow.forEach((row, value) -> MatrixRow.appendCell(text, row, value));
            line.set(text.toString());
            context.write(column, line);
        }
    }
}
