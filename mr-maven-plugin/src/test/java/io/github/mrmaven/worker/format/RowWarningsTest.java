package io.github.mrmaven.worker.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.worker.format.FileFormatsTest.Doubles;
import io.github.mrmaven.worker.format.FileFormatsTest.Opaque;
import java.io.DataOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;

/** Records whose row shows less than they hold. */
class RowWarningsTest {
    private static final String ARRAY_WARNING = "prints an array's hash code in place of its items";

    private record Holder(Object member) implements Serializable {}

    public static class WeightedDoubles extends Doubles {
        int weight = 1;

        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            out.writeInt(weight);
        }
    }

    public static class WeightedText extends Text {
        int weight = 1;

        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            out.writeInt(weight);
        }
    }

    @Test
    void fieldsThatNoRowShowsAreWarnedOf() throws IOException {
        assertThat(warningAbout(new Doubles())).isEmpty();
        assertThat(warningAbout(new WeightedDoubles())).contains("WeightedDoubles is compared by", "ArrayWritable");
        assertThat(warningAbout(new WeightedText())).contains("WeightedText is compared by", "io.Text");
        MapWritable map = new MapWritable();
        map.put(new Text("a"), new WeightedText());
        assertThat(warningAbout(map)).contains("WeightedText is compared by");
        assertThat(warningAbout(new ObjectWritable(new WeightedText()))).contains("WeightedText is compared by");
    }

    @Test
    void aMemberThatPrintsItsHashCodeIsWarnedOf() throws IOException {
        MapWritable map = new MapWritable();
        map.put(new Text("a"), new Opaque());
        assertThat(warningAbout(map)).contains("Opaque has no toString() of its own");
        assertThat(warningAbout(printing("7\t" + new Opaque()))).contains("Opaque has no toString() of its own");
        assertThat(warningAbout(printing("ann@face.be bob@cafe java.lang.Object@1f")))
                .isEmpty();
    }

    /** A field's type that is no Writable. */
    public static class Address {}

    @Test
    void soIsAnyClassOfTheProjects() throws IOException {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        URL[] classes = {Address.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader project = new URLClassLoader(classes, null)) {
            Thread.currentThread().setContextClassLoader(project);
            assertThat(warningAbout(printing("7\t" + Address.class.getName() + "@1f")))
                    .contains("Address has no toString() of its own");
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    private static Writable printing(String text) {
        return new Opaque() {
            @Override
            public String toString() {
                return text;
            }
        };
    }

    @Test
    void aByteBufferThatPrintsOnlyItsSizeIsWarnedOf() throws IOException {
        assertThat(warningAbout(new ObjectWritable(ByteBuffer.allocate(3)))).contains("only the size of a ByteBuffer");
    }

    @Test
    void soAreBytesThatPrintAsTheReplacementCharacter() throws IOException {
        assertThat(warningAbout(mapOf(new Text(new byte[] {'M', (byte) 0xFC})))).contains("prints U+FFFD");
        assertThat(warningAbout(mapOf(new Text("M\uFFFD")))).isEmpty();
    }

    @Test
    void anAvroStringMayHoldThatCharacter() throws IOException {
        assertThat(warningAbout(new Utf8("M\uFFFD"))).isEmpty();
    }

    @Test
    void anArrayOfAnyTypeIsWarnedOf() throws IOException {
        for (Object array : new Object[] {new long[1], new byte[0], new String[] {"a"}, new int[1][1]}) {
            assertThat(warningAbout(new ObjectWritable(array))).contains("ObjectWritable " + ARRAY_WARNING);
            assertThat(warningAbout(new Holder(array))).contains("Holder " + ARRAY_WARNING);
        }
    }

    @Test
    void theDataMayQuoteOne() throws IOException {
        String logged = "started with [Ljava.lang.String;@534df152 and [B@1f";
        MapWritable map = new MapWritable();
        map.put(new Text("line"), new Text(logged));

        assertThat(warningAbout(map)).isEmpty();
        assertThat(warningAbout(new Holder(logged))).isEmpty();
    }

    private static Writable mapOf(Text value) {
        MapWritable map = new MapWritable();
        map.put(new Text("name"), value);
        return map;
    }

    private static String warningAbout(Object value) throws IOException {
        if (value instanceof ArrayWritable array) {
            array.set(new Writable[0]);
        }
        try (RowWriter rows = new RowWriter(OutputStream.nullOutputStream())) {
            rows.write(null, value);
            return rows.warning();
        }
    }
}
