package io.github.mrmaven.cases.matrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;

/** Computes one row of the product from each row of the left matrix. */
public class MultiplyMapper extends RowMapper<Text> {
    private final RightMatrix right = new RightMatrix();
    private final StringBuilder product = new StringBuilder();
    private final IntWritable number = new IntWritable();
    private final Text cells = new Text();

    /** Parses the cached matrix once for the task, not once for each row. */
    @Override
    protected void setup(Context context) throws IOException {
        for (String link : context.getConfiguration().getStrings(Multiply.TRANSPOSE_LINKS)) {
            try (Stream<String> lines = Files.lines(Paths.get(link))) {
                lines.map(MatrixRow::parse).forEach(right::addColumn);
            }
        }
    }

    @Override
    void map(MatrixRow left, Context context) throws IOException, InterruptedException {
        product.setLength(0);
        right.multiply(left, product);
        number.set(left.number());
        cells.set(product.toString());
        context.write(number, cells);
    }
}
