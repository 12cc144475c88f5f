package io.github.mrmaven.worker.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.mrmaven.text.UserError;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.ArrayPrimitiveWritable;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Prints records as {@code key<TAB>value} rows. Strings here hold one byte a char, so any encoding passes through. */
final class RowWriter implements Closeable {
    private static final ClassValue<Boolean> HAS_OWN_TEXT = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                Class<?> declaring = type.getMethod("toString").getDeclaringClass();
                return declaring != Object.class && declaring != ArrayWritable.class;
            } catch (NoSuchMethodException e) {
                throw new LinkageError("Every class has toString", e);
            }
        }
    };

    private final Writer out;
    private boolean first = true;

    RowWriter(OutputStream out) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, ISO_8859_1), 1 << 16);
    }

    void write(@Nullable Object key, @Nullable Object value) throws IOException {
        List<String> columns = new ArrayList<>(2);
        if (key != null && !(key instanceof NullWritable)) {
            columns.add(text(key).replace("\t", "\\t"));
        }
        if (value != null && !(value instanceof NullWritable)) {
            columns.add(text(value));
        }
        String row = String.join("\t", columns);
        // A reader drops one leading BOM, which here would be data.
        if (first && row.startsWith(WritableParser.BOM)) {
            out.write(WritableParser.BOM);
        }
        first = false;
        out.write(row);
        out.write('\n');
    }

    private static String text(Object datum) {
        if (datum instanceof Text text && datum.getClass() == Text.class) {
            return escape(new String(text.getBytes(), 0, text.getLength(), ISO_8859_1));
        }
        if (HAS_OWN_TEXT.get(datum.getClass())) {
            return escape(new String(datum.toString().getBytes(UTF_8), ISO_8859_1));
        }
        if (datum instanceof ArrayWritable array) {
            return items(array.get());
        }
        if (datum instanceof ArrayPrimitiveWritable array) {
            return items(array.get());
        }
        throw new UserError(datum.getClass().getName() + " has no toString() of its own, so its records can't be"
                + " compared as text. Add one that prints every field.");
    }

    private static String items(Object array) {
        return IntStream.range(0, java.lang.reflect.Array.getLength(array))
                .mapToObj(
                        index -> text(java.lang.reflect.Array.get(array, index)).replace(",", "\\,"))
                .collect(joining(","));
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\r", "\\r").replace("\n", "\\n");
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
