package io.github.mrmaven.worker.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.mrmaven.text.UserError;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** Reads back what {@link RowWriter} prints. It throws IllegalArgumentException for text that is not of its type. */
@FunctionalInterface
interface WritableParser {
    /** The UTF-8 byte order mark, one byte a char. */
    String BOM = new String(new char[] {0xEF, 0xBB, 0xBF});

    Pattern DECIMAL = Pattern.compile("[-+]?(?:NaN|Infinity|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)");

    Map<Class<?>, WritableParser> HADOOPS_OWN = Map.ofEntries(
            Map.entry(Text.class, text -> new Text(unescape(text).getBytes(ISO_8859_1))),
            Map.entry(NullWritable.class, text -> NullWritable.get()),
            Map.entry(BooleanWritable.class, text -> new BooleanWritable(bool(text.strip()))),
            Map.entry(ByteWritable.class, text -> new ByteWritable(Byte.parseByte(text.strip()))),
            Map.entry(ShortWritable.class, text -> new ShortWritable(Short.parseShort(text.strip()))),
            Map.entry(IntWritable.class, text -> new IntWritable(Integer.parseInt(text.strip()))),
            Map.entry(VIntWritable.class, text -> new VIntWritable(Integer.parseInt(text.strip()))),
            Map.entry(LongWritable.class, text -> new LongWritable(Long.parseLong(text.strip()))),
            Map.entry(VLongWritable.class, text -> new VLongWritable(Long.parseLong(text.strip()))),
            Map.entry(FloatWritable.class, text -> new FloatWritable(Float.parseFloat(decimal(text.strip())))),
            Map.entry(DoubleWritable.class, text -> new DoubleWritable(Double.parseDouble(decimal(text.strip())))),
            Map.entry(
                    BytesWritable.class,
                    text -> new BytesWritable(HexFormat.of().parseHex(text.replace(" ", "")))),
            Map.entry(MD5Hash.class, text -> new MD5Hash(text.strip())));

    /** Parses escaped text that holds one byte a char. */
    Writable parse(String text);

    static WritableParser of(Class<?> type) {
        WritableParser own = HADOOPS_OWN.get(type);
        if (own != null) {
            return own;
        }
        if (!Writable.class.isAssignableFrom(type)) {
            throw new UserError(type.getName() + " is not a Writable, so it can't be a <keyClass> or <valueClass>.");
        }
        try {
            return viaValueOf(type);
        } catch (NoSuchMethodException e) {
            if (ArrayWritable.class.isAssignableFrom(type)) {
                return array(type.asSubclass(ArrayWritable.class));
            }
            throw new UserError(
                    type.getName() + " can't be read from text. Add 'public static " + type.getSimpleName()
                            + " valueOf(String text)' to it.",
                    e);
        }
    }

    private static WritableParser viaValueOf(Class<?> type) throws NoSuchMethodException {
        Method valueOf = type.getDeclaredMethod("valueOf", String.class);
        if (!Modifier.isStatic(valueOf.getModifiers()) || !type.isAssignableFrom(valueOf.getReturnType())) {
            throw new NoSuchMethodException();
        }
        valueOf.setAccessible(true);
        return text -> {
            try {
                String decoded = UTF_8.newDecoder()
                        .decode(ISO_8859_1.encode(unescape(text)))
                        .toString();
                return (Writable) requireNonNull(valueOf.invoke(null, decoded), "valueOf returned null");
            } catch (CharacterCodingException e) {
                throw new IllegalArgumentException("it is not UTF-8", e);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(String.valueOf(e.getCause()), e);
            }
        };
    }

    private static WritableParser array(Class<? extends ArrayWritable> type) {
        if (Arrays.stream(type.getDeclaredConstructors())
                .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
            throw new UserError(type.getName() + " has no constructor without arguments, so Hadoop could not read it."
                    + " Use a subclass whose constructor calls, for example, super(DoubleWritable.class).");
        }
        WritableParser item = of(ReflectionUtils.newInstance(type, null).getValueClass());
        return text -> {
            ArrayWritable array = ReflectionUtils.newInstance(type, null);
            array.set(splitItems(text).stream().map(item::parse).toArray(Writable[]::new));
            return array;
        };
    }

    private static List<String> splitItems(String text) {
        List<String> items = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
            if (text.charAt(at) == ',') {
                items.add(text.substring(start, at));
                start = at + 1;
            }
        }
        if (!text.isEmpty()) {
            items.add(text.substring(start));
        }
        return items;
    }

    private static String unescape(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
            if (text.charAt(at) != '\\') {
                plain.append(text.charAt(at));
                continue;
            }
            int escape = at + 1 < text.length() ? "\\rnt,".indexOf(text.charAt(at + 1)) : -1;
            if (escape < 0) {
                throw new IllegalArgumentException("a backslash must be written \\\\");
            }
            plain.append("\\\r\n\t,".charAt(escape));
        }
        return plain.toString();
    }

    private static boolean bool(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException("it is neither true nor false");
        }
        return Boolean.parseBoolean(text);
    }

    /** Java would also take {@code 1d}, {@code 2f} and hexadecimal, which in data are mistakes. */
    private static String decimal(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a decimal number");
        }
        return text;
    }
}
