package io.github.mrmaven.fork;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of the project's Hadoop, vendor's suffix and all. */
public record HadoopVersion(String text) {
    private static final Pattern MAJOR_MINOR = Pattern.compile("(\\d+)\\.(\\d+)");

    public boolean isBefore(int major, int minor) {
        Matcher numbers = MAJOR_MINOR.matcher(text);
        return numbers.lookingAt()
                && Arrays.compare(
                                new int[] {Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2))},
                                new int[] {major, minor})
                        < 0;
    }
}
