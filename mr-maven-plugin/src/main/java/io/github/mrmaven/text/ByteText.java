package io.github.mrmaven.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Reads bytes as UTF-8 without losing any: an invalid byte becomes a lone surrogate of its own, so two different
 * invalid sequences never turn into the same string.
 */
public final class ByteText {
    private static final int INVALID_BYTE_BASE = 0xDC00;

    private ByteText() {}

    public static String decode(byte[] bytes) {
        return decode(bytes, 0, bytes.length);
    }

    public static String decode(byte[] bytes, int start, int length) {
        String text = new String(bytes, start, length, UTF_8);
        if (text.indexOf(0xFFFD) < 0) {
            return text;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, start, length);
        CharBuffer out = CharBuffer.allocate(length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (INVALID_BYTE_BASE + (in.get() & 0xFF)));
        }
        return out.flip().toString();
    }

    public static boolean isInvalidByte(int codePoint) {
        return codePoint >= INVALID_BYTE_BASE + 0x80 && codePoint <= INVALID_BYTE_BASE + 0xFF;
    }

    public static boolean hasInvalidBytes(String decoded) {
        return decoded.codePoints().anyMatch(ByteText::isInvalidByte);
    }
}
