package io.github.mrmaven.golden;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.text.ByteText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the cause of a mismatch where the first few differing rows make it plain. */
record Hints(List<String> golden, List<String> output) {
    static final String ONLY_ORDER = "Only the order differs. If it does not matter, remove <order>exact</order>.";

    private static final String UTF_16_LE = ByteText.decode(new byte[] {(byte) 0xFF, (byte) 0xFE});
    private static final String UTF_16_BE = ByteText.decode(new byte[] {(byte) 0xFE, (byte) 0xFF});
    private static final Pattern WHITE_SPACE = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d");
    private static final int ZONE_STEP_MINUTES = 15;
    private static final Rules LAST_DIGITS =
            new Rules(Rules.Order.ANY, null, new BigDecimal("1e-4"), null, List.of(), Rules.Format.AUTO, null);

    List<String> all() {
        Optional<String> wholeFile = wholeFileCause();
        if (wholeFile.isPresent()) {
            return List.of(wholeFile.get());
        }
        List<String> hints = new ArrayList<>();
        if (golden.stream().anyMatch(String::isBlank)) {
            hints.add("The golden file has a blank line, which counts as a row. Remove it.");
        }
        if (output.stream().anyMatch(String::isBlank)) {
            hints.add("The output has a blank line, which counts as a row.");
        }
        rowCause().ifPresent(hints::add);
        return hints;
    }

    private Optional<String> wholeFileCause() {
        if (golden.stream().anyMatch(Hints::isUtf16) && output.stream().noneMatch(Hints::isUtf16)) {
            return Optional.of("The golden file is in another encoding, UTF-16. Save it as UTF-8.");
        }
        if (golden.stream().anyMatch(row -> row.startsWith("<<<<<<< "))) {
            return Optional.of("The golden file holds a merge conflict. Resolve it.");
        }
        if (golden.size() == 1
                && golden.get(0).contains("\r")
                && output.stream().noneMatch(row -> row.contains("\r"))) {
            return Optional.of("The golden file's line ends are a bare CR. Save it with LF or CRLF.");
        }
        boolean goldenInvalid = golden.stream().anyMatch(ByteText::hasInvalidBytes);
        if (goldenInvalid != output.stream().anyMatch(ByteText::hasInvalidBytes)
                && !golden.isEmpty()
                && !output.isEmpty()) {
            return Optional.of(
                    goldenInvalid
                            ? "The golden file is in another encoding (GBK or Latin-1, perhaps) than the output. Save it as UTF-8."
                            : "The output is in another encoding (GBK or Latin-1, perhaps) than the golden file, which is UTF-8.");
        }
        return Optional.empty();
    }

    private Optional<String> rowCause() {
        if (explains((left, right) -> left.equals(right.stripTrailing()))) {
            return Optional.of(
                    "Only white space differs: the output's rows end in it. An editor may have trimmed the golden file.");
        }
        if (explains((left, right) -> withoutSpace(left).equals(withoutSpace(right)))) {
            boolean tabsLost = golden.stream().noneMatch(row -> row.contains("\t"))
                    && output.stream().anyMatch(row -> row.contains("\t"));
            return Optional.of("Only white space differs"
                    + (tabsLost
                            ? ": the golden file has spaces where the output has tabs. An editor may have replaced them."
                            : "."));
        }
        Tolerance close = new Tolerance(requireNonNull(LAST_DIGITS.tolerance()));
        if (explains((left, right) -> close.matches(RowShape.of(left, LAST_DIGITS), RowShape.of(right, LAST_DIGITS)))) {
            return Optional.of(
                    "Only the last digits differ. If that is rounding, give the <output> a <tolerance> that covers it.");
        }
        if (explains((left, right) -> sortedItems(left).equals(sortedItems(right)))) {
            return Optional.of(
                    "Only the order within a row differs. If it does not matter, set <unorderedItemSeparator>.");
        }
        if (explains(Hints::differInZone)) {
            return Optional.of(
                    "Only times differ, as they would in another time zone. If the machine's zone is the cause,"
                            + " name that of the golden files in the plugin's <argLine>, as in -Duser.timezone=UTC,"
                            + " and for tasks on YARN in mapreduce.map.java.opts and mapreduce.reduce.java.opts.");
        }
        return Optional.empty();
    }

    /** True if every golden row has a look-alike in the output; a full sample may have been cut before its partners. */
    private boolean explains(BiPredicate<String, String> alike) {
        List<String> rows = golden.stream().filter(row -> !row.isBlank()).toList();
        long explained = rows.stream()
                .filter(left -> output.stream().anyMatch(right -> !left.equals(right) && alike.test(left, right)))
                .count();
        return explained > 0 && (explained == rows.size() || rows.size() >= DiffCollector.SAMPLES_PER_KIND);
    }

    private static boolean differInZone(String left, String right) {
        if (!TIME.matcher(left).replaceAll("\n").equals(TIME.matcher(right).replaceAll("\n"))) {
            return false;
        }
        try {
            List<LocalDateTime> before = times(left);
            List<LocalDateTime> after = times(right);
            return IntStream.range(0, Math.min(before.size(), after.size()))
                    .mapToObj(i -> Duration.between(before.get(i), after.get(i)).abs())
                    .allMatch(shift -> shift.toDays() == 0 && shift.toMinutes() % ZONE_STEP_MINUTES == 0);
        } catch (DateTimeParseException noTime) {
            return false;
        }
    }

    private static List<LocalDateTime> times(String row) {
        return TIME.matcher(row)
                .results()
                .map(time -> LocalDateTime.parse(time.group().replace(' ', 'T')))
                .toList();
    }

    private static boolean isUtf16(String row) {
        return row.startsWith(UTF_16_LE)
                || row.startsWith(UTF_16_BE)
                || row.chars().filter(c -> c == 0).count() * 3 > row.length();
    }

    private static String withoutSpace(String row) {
        return WHITE_SPACE.matcher(row).replaceAll("");
    }

    private static List<String> sortedItems(String row) {
        String key = RowShape.key(row, Rules.DEFAULT);
        return Stream.concat(
                        Stream.of(key),
                        Arrays.stream(row.substring(key.length()).split("[,;| ]+", -1))
                                .sorted())
                .toList();
    }
}
