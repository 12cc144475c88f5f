package io.github.mrmaven.cases.wordcount;

import org.apache.hadoop.io.Text;

/** Finds the words of a line. It works on bytes, so words keep their case and their encoding. */
final class WordScanner {
    private byte[] line = new byte[0];
    private int length;
    private int position;

    void reset(Text newLine) {
        line = newLine.getBytes();
        length = newLine.getLength();
        position = 0;
    }

    /** Puts the next word into {@code word}, or returns false at the end of the line. */
    boolean next(Text word) {
        while (position < length && isSpace(line[position])) {
            position++;
        }
        int start = position;
        while (position < length && !isSpace(line[position])) {
            if (line[position] == 0) {
                throw new IllegalArgumentException(
                        "expected text such as UTF-8, but NUL bytes mean UTF-16 or binary data");
            }
            position++;
        }
        word.set(line, start, position - start);
        return position > start;
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || (b >= '\t' && b <= '\r');
    }
}
