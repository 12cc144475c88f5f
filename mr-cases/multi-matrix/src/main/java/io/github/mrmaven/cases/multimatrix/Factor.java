package io.github.mrmaven.cases.multimatrix;

import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;

/** The matrix F, held by rows. */
final class Factor {
    private final SortedMap<Integer, double[]> rows = new TreeMap<>();

    void read(Path localFile, Configuration conf) throws IOException {
        try (SequenceFile.Reader reader = new SequenceFile.Reader(
                conf, SequenceFile.Reader.file(FileSystem.getLocal(conf).makeQualified(localFile)))) {
            IntWritable number = new IntWritable();
            DoubleVector row = new DoubleVector();
            while (reader.next(number, row)) {
                addRow(number.get(), row.values().clone());
            }
        }
        requireComplete();
    }

    void addRow(int number, double[] row) {
        if (rows.put(number, row) != null) {
            throw new IllegalArgumentException("Row " + number + " of F appears twice");
        }
    }

    void requireComplete() {
        if (rows.isEmpty() || rows.firstKey() != 0 || rows.lastKey() != rows.size() - 1) {
            throw new IllegalArgumentException("F must have rows numbered from 0 without gaps");
        }
        if (rows.values().stream().mapToInt(row -> row.length).distinct().count() > 1) {
            throw new IllegalArgumentException("The rows of F must all have the same length");
        }
    }

    int height() {
        return rows.size();
    }

    int width() {
        return rows.values().iterator().next().length;
    }

    /** Sets {@code product} to {@code scale * F * column}. */
    void multiply(double scale, double[] column, DoubleVector product) {
        double[] cells = product.resize(height());
        int index = 0;
        for (double[] row : rows.values()) {
            double sum = 0;
            for (int i = 0; i < row.length; i++) {
                sum += row[i] * column[i];
            }
            cells[index++] = scale * sum;
        }
    }
}
