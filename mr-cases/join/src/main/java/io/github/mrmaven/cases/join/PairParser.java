package io.github.mrmaven.cases.join;

import org.apache.hadoop.io.Text;

/** Splits a line at its tab. It works on bytes, so the fields may be in any script, and ids stay text. */
final class PairParser {
    private PairParser() {}

    /** Fills both fields, without the blanks around them, or returns false for a blank line. */
    static boolean parse(Text line, Text first, Text second) {
        byte[] bytes = line.getBytes();
        int start = skipBlanks(bytes, 0, line.getLength());
        int end = dropBlanks(bytes, start, line.getLength());
        if (start == end) {
            return false;
        }
        if (find(bytes, start, end, 0) < end) {
            throw new IllegalArgumentException("NUL bytes mean UTF-16; save the file as UTF-8");
        }
        int tab = find(bytes, start, end, '\t');
        int secondStart = skipBlanks(bytes, tab, end);
        if (tab == end || find(bytes, secondStart, end, '\t') < end) {
            throw new IllegalArgumentException("it needs two fields with a tab between them");
        }
        field(bytes, start, dropBlanks(bytes, start, tab), first);
        field(bytes, secondStart, end, second);
        return true;
    }

    private static void field(byte[] bytes, int start, int end, Text field) {
        // A quoted id would silently find no partner.
        if (bytes[start] == '"' && bytes[end - 1] == '"') {
            throw new IllegalArgumentException("a field is in quotes; export the file without them");
        }
        field.set(bytes, start, end - start);
    }

    private static int find(byte[] bytes, int from, int end, int wanted) {
        int at = from;
        while (at < end && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    private static int skipBlanks(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    private static int dropBlanks(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && isBlank(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t';
    }
}
