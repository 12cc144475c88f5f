package scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/** Writes numbered rows of a given width, whose last byte the system property {@code last} chooses. */
public final class Rows {
    private Rows() {}

    public static void main(String[] args) throws IOException {
        Configuration conf = new Configuration();
        long rows = conf.getLong("rows", 1);
        byte[] value = new byte[conf.getInt("width", 1)];
        Arrays.fill(value, (byte) 'x');
        value[value.length - 1] = (byte) System.getProperty("last").charAt(0);
        Path file = new Path(args[1], conf.get("file", "part-r-00000"));
        if (file.getName().endsWith(".seq")) {
            writeSequenceFile(conf, file, value);
            return;
        }
        OutputStream stored = file.getFileSystem(conf).create(file);
        try (OutputStream out =
                new BufferedOutputStream(file.getName().endsWith(".gz") ? new GZIPOutputStream(stored) : stored)) {
            for (long row = 0; row < rows; row++) {
                out.write((row + "\t").getBytes(UTF_8));
                out.write(value);
                out.write('\n');
            }
        }
    }

    private static void writeSequenceFile(Configuration conf, Path file, byte[] value) throws IOException {
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(file),
                SequenceFile.Writer.keyClass(LongWritable.class),
                SequenceFile.Writer.valueClass(Text.class))) {
            out.append(new LongWritable(0), new Text(value));
        }
    }
}
