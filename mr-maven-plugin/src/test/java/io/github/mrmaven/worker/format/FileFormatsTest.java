package io.github.mrmaven.worker.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.mrmaven.protocol.FileFormat;
import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.Upload;
import io.github.mrmaven.text.UserError;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SortedMapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's real writers and codecs, on local files. */
class FileFormatsTest {
    private static final int RECORDS = 400;

    private final Configuration conf = new Configuration();

    @TempDir
    Path temp;

    /** Lacks both valueOf and toString. */
    public static class Opaque implements Writable {
        @Override
        public void write(DataOutput out) {}

        @Override
        public void readFields(DataInput in) {}
    }

    public static class Doubles extends ArrayWritable {
        public Doubles() {
            super(DoubleWritable.class);
        }
    }

    private String decode(Path file, FileFormat encoding) throws IOException {
        Path target = temp.resolve("decoded");
        new FileDecoder(new Request.Decode(
                        List.of(), List.of(), Map.of(), encoding, null, file.toString(), target.toString()))
                .decode();
        return Files.readString(target);
    }

    private String stageAndDecode(String text, Class<?> key, Class<?> value) throws IOException {
        Path staged = temp.resolve("staged");
        try (FSDataOutputStream out = new FSDataOutputStream(Files.newOutputStream(staged), null)) {
            new TextToSequenceFile(
                            "input/x.txt",
                            new Upload.Conversion(key.getName(), value.getName()),
                            getClass().getClassLoader())
                    .convert(new ByteArrayInputStream(text.getBytes(UTF_8)), out);
        }
        return decode(staged, FileFormat.SEQUENCE_FILE);
    }

    private Path sequenceFile(SequenceFile.CompressionType compression, IntFunction<Writable> values)
            throws IOException {
        Path file = temp.resolve("part-r-00000");
        conf.setInt("io.seqfile.compress.blocksize", 2000);
        try (FSDataOutputStream out = new FSDataOutputStream(Files.newOutputStream(file), null);
                SequenceFile.Writer writer = SequenceFile.createWriter(
                        conf,
                        SequenceFile.Writer.stream(out),
                        SequenceFile.Writer.keyClass(IntWritable.class),
                        SequenceFile.Writer.valueClass(values.apply(0).getClass()),
                        SequenceFile.Writer.compression(compression))) {
            for (int i = 0; i < RECORDS; i++) {
                writer.append(new IntWritable(i), values.apply(i));
            }
        }
        return file;
    }

    @Test
    void textSurvivesStagingAndDecoding() throws IOException {
        assertThat(stageAndDecode("\uFEFF 1 \t1.5, 2,-3e2\r\n\r\n2\t", IntWritable.class, Doubles.class))
                .isEqualTo("1\t1.5,2.0,-300.0\n2\t\n");
        assertThat(stageAndDecode("a\\tb\té\t\\r\\n\\\\\n", Text.class, Text.class))
                .isEqualTo("a\\tb\té\t\\r\\n\\\\\n");
        assertThat(stageAndDecode("61 ff\n", NullWritable.class, BytesWritable.class))
                .isEqualTo("61 ff\n");
        assertThat(stageAndDecode("true\n", BooleanWritable.class, NullWritable.class))
                .isEqualTo("true\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2 1.5|no tab", "x\t1.5|x→1.5", "2\t1d|not a decimal", "2\t1,,2|not a decimal", "'2\0\t\0'|UTF-16"
            })
    void aBadLineIsNamed(String line, String message) {
        assertThatThrownBy(() -> stageAndDecode("1\t1\n" + line, IntWritable.class, Doubles.class))
                .hasMessageContainingAll("input/x.txt, line 2", message);
    }

    @Test
    void aTypeThatLacksAMethodIsToldWhatToAdd() {
        assertThatThrownBy(() -> stageAndDecode("1\tx", IntWritable.class, Opaque.class))
                .hasMessageContaining("Opaque valueOf(String text)");
        assertThatThrownBy(() -> decode(
                        sequenceFile(SequenceFile.CompressionType.NONE, i -> new Opaque()), FileFormat.SEQUENCE_FILE))
                .hasMessageContainingAll("part-r-00000", "Opaque has no toString()");
    }

    /** A cut between two records or blocks leaves a valid file, so this cuts within the last one. */
    @ParameterizedTest
    @ValueSource(strings = {"NONE", "RECORD", "BLOCK"})
    void aCutSequenceFileIsNeverAShortDataset(SequenceFile.CompressionType compression) throws IOException {
        Path file = sequenceFile(compression, i -> new Text("a value long enough to cut into " + i));
        assertThat(decode(file, FileFormat.SEQUENCE_FILE)).hasLineCount(RECORDS);

        assertEveryCutFails(
                file, FileFormat.SEQUENCE_FILE, compression == SequenceFile.CompressionType.BLOCK ? 150 : 40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2", "deflate", "snappy"})
    void aCutCompressedFileIsNeverAShortDataset(String suffix) throws IOException {
        Path file = temp.resolve("part-r-00000." + suffix);
        String text = IntStream.range(0, RECORDS).mapToObj(i -> i + "\n").collect(joining());
        try (OutputStream out = new CompressionCodecFactory(conf)
                .getCodec(new org.apache.hadoop.fs.Path(file.toUri()))
                .createOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
        assertThat(decode(file, FileFormat.COMPRESSED)).isEqualTo(text);

        assertEveryCutFails(file, FileFormat.COMPRESSED, 30);
    }

    private void assertEveryCutFails(Path file, FileFormat encoding, int mostBytes) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int cut = 1; cut <= mostBytes; cut += 3) {
            Files.write(file, Arrays.copyOf(whole, whole.length - cut));
            assertThatThrownBy(() -> decode(file, encoding), "%d bytes short", cut)
                    .isInstanceOf(UserError.class)
                    .hasMessageContaining(file + " is truncated or corrupt");
        }
    }

    @Test
    void aCutAvroFileIsRefused() throws IOException {
        org.apache.avro.Schema schema = org.apache.avro.Schema.create(org.apache.avro.Schema.Type.STRING);
        Path file = temp.resolve("part-r-00000.avro");
        try (org.apache.avro.file.DataFileWriter<String> writer = new org.apache.avro.file.DataFileWriter<>(
                new org.apache.avro.generic.GenericDatumWriter<String>(schema))) {
            writer.create(schema, file.toFile()).append("a record");
        }
        AvroContainer.requireWhole(file);

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 20));

        assertThatThrownBy(() -> AvroContainer.requireWhole(file)).isInstanceOf(EOFException.class);
    }

    /** Its first field says how to misread the second. */
    public static class Misread implements Writable {
        private int how;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(how);
            out.writeInt(0);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            how = in.readInt();
            if (how == 1) {
                how = new long[Integer.MAX_VALUE].length;
            } else if (how == 2) {
                in.readFully(new byte[1000]);
            }
        }

        @Override
        public String toString() {
            return "misread";
        }
    }

    @ParameterizedTest
    @CsvSource({"0, more or less than write wrote", "1, -Dmr.argLine=-Xmx", "2, Misread.readFields"})
    void aWholeFileIsNotBlamedForItsReader(int how, String cause) throws IOException {
        Path file = temp.resolve("whole");
        Misread value = new Misread();
        value.how = how;
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
                SequenceFile.Writer.keyClass(Misread.class),
                SequenceFile.Writer.valueClass(NullWritable.class))) {
            writer.append(value, NullWritable.get());
        }

        assertThatThrownBy(() -> decode(file, FileFormat.SEQUENCE_FILE))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("corrupt");
    }

    @Test
    void hadoopsSortedMapPrintsAsItsOtherMapDoes() throws IOException {
        SortedMapWritable<Text> stripe = new SortedMapWritable<>();
        stripe.put(new Text("b"), new IntWritable(2));
        stripe.put(new Text("a"), new IntWritable(1));

        assertThat(decode(sequenceFile(SequenceFile.CompressionType.NONE, unused -> stripe), FileFormat.SEQUENCE_FILE))
                .startsWith("0\t{a=1, b=2}\n");
    }

    @Test
    void anInputFormatThatFailsIsNamed() throws IOException {
        Path file = Files.writeString(temp.resolve("part-r-00000"), "a whole line\n");
        String format = org.apache.hadoop.mapreduce.lib.input.FileInputFormat.class.getName();
        Request.Decode request = new Request.Decode(
                List.of(),
                List.of(),
                Map.of(),
                FileFormat.INPUT_FORMAT,
                format,
                file.toString(),
                temp.resolve("rows").toString());

        assertThatThrownBy(new FileDecoder(request)::decode)
                .hasMessageContaining("<inputFormat>, " + format)
                .hasMessageNotContaining("corrupt");
    }

    @Test
    void aFoldersNameIsNoSignOfANativeCodec() {
        assertThat(ReadFailure.explain(temp, "Parquet", new IOException("/cloud-native/part is not a Parquet file")))
                .hasMessageContaining("Its <inputFormat>");
        assertThat(ReadFailure.explain(temp, null, new IOException("native snappy library not available")))
                .hasMessageContaining("libhadoop");
    }

    @Test
    void soIsALibraryOfAnotherVersion() {
        assertThat(ReadFailure.explain(temp, null, new NoSuchMethodError("Schema.getObjectProps")))
                .hasMessageContaining("another version of a library");
    }
}
