package io.github.mrmaven.starter;

import java.util.Optional;

/** Reads a line of {@code page<TAB>views}. It knows nothing of Hadoop, so a unit test needs none. */
final class PageViewsParser {

    /** What one line says. */
    record Entry(String page, long views) {}

    private PageViewsParser() {}

    /** Empty if the line is not a page and a count. */
    static Optional<Entry> parse(String line) {
        String[] fields = line.strip().split("\t", -1);
        if (fields.length != 2) {
            return Optional.empty();
        }
        try {
            long views = Long.parseLong(fields[1].strip());
            return views < 0 ? Optional.empty() : Optional.of(new Entry(fields[0].strip(), views));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }
}
