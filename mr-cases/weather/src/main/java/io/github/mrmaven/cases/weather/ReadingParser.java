package io.github.mrmaven.cases.weather;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.time.Month;
import java.time.Year;
import org.apache.hadoop.io.Text;

/** Reads {@code 1949-10-01 14:21:02<TAB>34c}, and the ways people type it, straight from a line's bytes. */
final class ReadingParser {
    static final String FORM = "1949-10-01 14:21:02<TAB>34c";

    private static final long ONE_DEGREE =
            BigDecimal.ONE.movePointRight(Reading.DECIMALS).longValueExact();
    private static final long ABSOLUTE_ZERO = -273 * ONE_DEGREE - ONE_DEGREE * 15 / 100;
    private static final int DEGREE_SIGN_LEAD = 0xC2;
    private static final int DEGREE_SIGN = 0xB0;
    private static final int END = -1;

    private byte[] bytes = new byte[0];
    private int length;
    private int position;

    /** Fills {@code reading}, or returns false for a blank line. */
    boolean parse(Text line, Reading reading) {
        bytes = line.getBytes();
        length = line.getLength();
        position = 0;
        skipBlanks();
        if (peek() == END) {
            return false;
        }
        int year = number(4, 4, "a year of four digits");
        int separator = peek();
        require(accept('-') || accept('/'), "- or / after the year");
        int month = number(1, 2, "a month");
        require(accept(separator), "the same separator before the day");
        int day = number(1, 2, "a day");
        if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
            throw new IllegalArgumentException("there is no such date");
        }
        require(accept('T') || skipSeparator(), "a space after the date");
        skipTime();
        require(skipSeparator(), "a tab after the time");
        long temperature = temperature();
        skipUnit();
        require(peek() == END, "nothing after a temperature in Celsius");
        reading.set(year, month, day, temperature);
        return true;
    }

    private void skipTime() {
        int hour = number(1, 2, "an hour");
        require(accept(':'), "a colon after the hour");
        int minute = number(2, 2, "minutes");
        int second = accept(':') ? number(2, 2, "seconds") : 0;
        if (hour > 23 || minute > 59 || second > 60) {
            throw new IllegalArgumentException("there is no such time");
        }
    }

    private long temperature() {
        int sign = accept('-') ? -1 : 1;
        if (sign > 0) {
            accept('+');
        }
        long value = number(1, 3, "a temperature below 1000") * ONE_DEGREE;
        if (accept('.')) {
            require(isDigit(), "digits after the decimal point");
            for (long unit = ONE_DEGREE / 10; isDigit(); unit /= 10) {
                require(unit > 0 || peek() == '0', "at most " + Reading.DECIMALS + " decimals");
                value += unit * (bytes[position++] - '0');
            }
        }
        require(sign * value >= ABSOLUTE_ZERO, "a temperature above absolute zero");
        return sign * value;
    }

    private void skipUnit() {
        skipBlanks();
        // UTF-8 writes the degree sign as two bytes, Latin-1 as the second of them.
        boolean lead = accept(DEGREE_SIGN_LEAD);
        require(accept(DEGREE_SIGN) || !lead, "a degree sign");
        if (!accept('c')) {
            accept('C');
        }
        skipBlanks();
    }

    private int number(int minDigits, int maxDigits, String what) {
        int start = position;
        int value = 0;
        while (isDigit() && position - start < maxDigits) {
            value = value * 10 + bytes[position++] - '0';
        }
        require(position - start >= minDigits && !isDigit(), what);
        return value;
    }

    private boolean skipSeparator() {
        int start = position;
        skipBlanks();
        accept(',');
        skipBlanks();
        return position > start;
    }

    private void skipBlanks() {
        while (peek() == ' ' || peek() == '\t') {
            position++;
        }
    }

    private boolean isDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    private boolean accept(int expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    private int peek() {
        return position < length ? bytes[position] & 0xFF : END;
    }

    private void require(boolean found, String what) {
        if (!found) {
            boolean hasNul = new String(bytes, 0, length, ISO_8859_1).indexOf(0) >= 0;
            throw new IllegalArgumentException(
                    hasNul ? "NUL bytes mean UTF-16; save the file as UTF-8" : "it needs " + what);
        }
    }
}
