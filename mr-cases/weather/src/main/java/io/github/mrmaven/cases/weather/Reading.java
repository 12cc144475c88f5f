package io.github.mrmaven.cases.weather;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/** The composite key: a month, a temperature and a day. Readings sort by month, then hottest first, then by day. */
public class Reading implements WritableComparable<Reading> {
    /** Temperatures are whole numbers of 10^-15 degrees, so they compare and print exactly. */
    static final int DECIMALS = 15;

    private static final int MONTHS_A_YEAR = 12;
    private static final int TEMPERATURE_OFFSET = Integer.BYTES;
    private static final int DAY_OFFSET = TEMPERATURE_OFFSET + Long.BYTES;

    private int monthNumber;
    private long temperature;
    private byte day;

    void set(int year, int month, int dayOfMonth, long scaledTemperature) {
        monthNumber = year * MONTHS_A_YEAR + month - 1;
        day = (byte) dayOfMonth;
        temperature = scaledTemperature;
    }

    /** Counts months from year 0, so October of two years are two months. */
    int monthNumber() {
        return monthNumber;
    }

    int day() {
        return day;
    }

    String degrees() {
        return BigDecimal.valueOf(temperature, DECIMALS).stripTrailingZeros().toPlainString();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(monthNumber);
        out.writeLong(temperature);
        out.writeByte(day);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        monthNumber = in.readInt();
        temperature = in.readLong();
        day = in.readByte();
    }

    @Override
    public int compareTo(Reading other) {
        int order = Integer.compare(monthNumber, other.monthNumber);
        order = order != 0 ? order : Long.compare(other.temperature, temperature);
        return order != 0 ? order : Byte.compare(day, other.day);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Reading reading && compareTo(reading) == 0;
    }

    @Override
    public int hashCode() {
        return (monthNumber * 31 + day) * 31 + Long.hashCode(temperature);
    }

    @Override
    public String toString() {
        return monthNumber / MONTHS_A_YEAR + "-" + (monthNumber % MONTHS_A_YEAR + 1) + "-" + day + ":" + degrees();
    }

    /** The order of {@link #compareTo}, on the serialized bytes. */
    public static class HottestFirst implements RawComparator<Reading> {
        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            int order = compareMonths(left, leftStart, right, rightStart);
            if (order == 0) {
                order = Long.compare(
                        WritableComparator.readLong(right, rightStart + TEMPERATURE_OFFSET),
                        WritableComparator.readLong(left, leftStart + TEMPERATURE_OFFSET));
            }
            return order != 0 ? order : Byte.compare(left[leftStart + DAY_OFFSET], right[rightStart + DAY_OFFSET]);
        }

        @Override
        public int compare(Reading left, Reading right) {
            return left.compareTo(right);
        }
    }

    /** Takes all readings of a month for one key. */
    public static class ByMonth implements RawComparator<Reading> {
        @Override
        public int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
            return compareMonths(left, leftStart, right, rightStart);
        }

        @Override
        public int compare(Reading left, Reading right) {
            return Integer.compare(left.monthNumber, right.monthNumber);
        }
    }

    private static int compareMonths(byte[] left, int leftStart, byte[] right, int rightStart) {
        return Integer.compare(
                WritableComparator.readInt(left, leftStart), WritableComparator.readInt(right, rightStart));
    }
}
