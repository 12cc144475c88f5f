package io.github.mrmaven.golden;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.FileUtils;

/** Holds the comparison against a naive one that tries every pairing in memory. */
class ComparisonProperties {
    private static final BigDecimal TOLERANCE = new BigDecimal("0.1");

    private Folders folders;

    /** A row in parts, so that the naive side needs no parser. */
    record Sample(String key, int stamp, List<String> numbers) {
        String text() {
            return key + "@" + stamp + "\t" + String.join(",", numbers);
        }
    }

    record Options(boolean exact, boolean tolerant, boolean unorderedItems, boolean masked) {
        Rules rules() {
            return Folders.rules(
                    exact ? Rules.Order.EXACT : Rules.Order.ANY,
                    null,
                    tolerant ? TOLERANCE.toString() : null,
                    unorderedItems ? "," : null,
                    masked ? new String[] {"@\\d"} : new String[0]);
        }
    }

    @BeforeTry
    void createFolders() throws IOException {
        folders = new Folders(Files.createTempDirectory("golden"));
    }

    @AfterTry
    void deleteFolders() throws IOException {
        FileUtils.deleteDirectory(folders.root().toFile());
    }

    @Property(seed = "1", tries = 1500)
    void itFindsAsManyUnpairedRowsAsANaiveComparison(
            @ForAll("samples") List<Sample> golden, @ForAll("options") Options options, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        List<Sample> output = disturb(golden, random);
        int cut = random.nextInt(output.size() + 1);
        folders.golden(
                        "part.txt",
                        (random.nextBoolean() ? "\uFEFF" : "") + lines(golden, random.nextBoolean() ? "\r\n" : "\n"))
                .output("part-r-00000", lines(output.subList(0, cut), "\n"))
                .output("part-r-00001", lines(output.subList(cut, output.size()), "\n"));

        List<Mismatch> found = folders.compare(options.rules());

        BiPredicate<Sample, Sample> match = (left, right) -> rowsMatch(left, right, options);
        int paired = mostPairs(golden, output, match);
        boolean equal = paired == golden.size()
                && paired == output.size()
                && (!options.exact() || matchInOrder(golden, output, match));
        Statistics.collect(equal);
        Statistics.coverage(coverage -> {
            coverage.check(true).percentage(share -> share > 15);
            coverage.check(false).percentage(share -> share > 15);
        });
        assertThat(found.isEmpty()).isEqualTo(equal);
        for (Mismatch mismatch : found) {
            assertThat(mismatch.missing() + mismatch.changed()).isEqualTo(golden.size() - paired);
            assertThat(mismatch.unexpected() + mismatch.changed()).isEqualTo(output.size() - paired);
        }
    }

    @Property(seed = "2", tries = 400)
    void whateverAcceptWritesCheckPassesAndASecondAcceptLeavesAlone(
            @ForAll("files") Map<String, String> output,
            @ForAll("files") Map<String, String> old,
            @ForAll("options") Options options)
            throws IOException {
        for (Map.Entry<String, String> file : output.entrySet()) {
            folders.write("output/" + file.getKey(), file.getValue().getBytes(ISO_8859_1));
        }
        for (Map.Entry<String, String> file : old.entrySet()) {
            folders.write("expected/" + file.getKey(), file.getValue().getBytes(ISO_8859_1));
        }

        folders.accept(options.rules());

        assertThat(DatasetFolder.visibleFiles(folders.root().resolve("expected")))
                .isNotEmpty();
        assertThat(folders.compare(options.rules())).isEmpty();
        assertThat(folders.accept(options.rules())).isEmpty();
    }

    @Provide
    Arbitrary<List<Sample>> samples() {
        Arbitrary<List<String>> numbers = Arbitraries.of("0.1", "0.2", "0.3", "0.4", "10", "11", "10.5")
                .list()
                .ofMinSize(1)
                .ofMaxSize(2);
        return Combinators.combine(Arbitraries.of("a", "a", "é"), Arbitraries.of(1, 1, 2), numbers)
                .as(Sample::new)
                .list()
                .ofMaxSize(7);
    }

    @Provide
    Arbitrary<Options> options() {
        Arbitrary<Boolean> flag = Arbitraries.of(true, false);
        return Combinators.combine(flag, flag, flag, flag).as(Options::new);
    }

    @Provide
    Arbitrary<Map<String, String>> files() {
        Arbitrary<String> names = Arbitraries.of(
                "part-r-00000", "part-r-00001", "part.txt", "part-2024-r-00000", "sub/x-m-00000", "-r-00000", "a.csv");
        Arbitrary<String> pieces =
                Arbitraries.of("a", "\t", "1.5", ",", "\n", "\n", "\r", "\r\n", "ï»¿", "ÿ", " ", "x".repeat(1500));
        return Arbitraries.maps(names, pieces.list().ofMaxSize(12).map(list -> String.join("", list)))
                .ofMaxSize(3);
    }

    /** Small changes, most of which some option forgives. */
    private static List<Sample> disturb(List<Sample> rows, Random random) {
        List<Sample> output = new ArrayList<>();
        for (Sample row : rows) {
            List<String> numbers = new ArrayList<>(row.numbers());
            switch (random.nextInt(12)) {
                case 0 -> Collections.reverse(numbers);
                case 1, 2, 3 ->
                    numbers.set(0, new BigDecimal(numbers.get(0)).add(TOLERANCE).toString());
                case 4 -> output.add(row);
                default -> {}
            }
            if (random.nextInt(25) > 0) {
                output.add(new Sample(row.key(), random.nextInt(12) == 0 ? 3 : row.stamp(), numbers));
            }
        }
        if (random.nextBoolean()) {
            Collections.shuffle(output, random);
        }
        return output;
    }

    private static String lines(List<Sample> rows, String lineEnd) {
        return rows.stream().map(Sample::text).collect(joining(lineEnd));
    }

    private static boolean rowsMatch(Sample left, Sample right, Options options) {
        BiPredicate<String, String> close = (a, b) -> a.equals(b)
                || (options.tolerant() && (a + b).contains(".") && isClose(new BigDecimal(a), new BigDecimal(b)));
        int size = left.numbers().size();
        return left.key().equals(right.key())
                && (options.masked() || left.stamp() == right.stamp())
                && size == right.numbers().size()
                && (options.unorderedItems()
                        ? mostPairs(left.numbers(), right.numbers(), close) == size
                        : matchInOrder(left.numbers(), right.numbers(), close));
    }

    private static boolean isClose(BigDecimal a, BigDecimal b) {
        return a.subtract(b)
                        .abs()
                        .compareTo(
                                TOLERANCE.multiply(BigDecimal.ONE.max(a.abs()).max(b.abs())))
                <= 0;
    }

    private static <T> boolean matchInOrder(List<T> left, List<T> right, BiPredicate<T, T> match) {
        return IntStream.range(0, left.size()).allMatch(i -> match.test(left.get(i), right.get(i)));
    }

    private static <T> int mostPairs(List<T> left, List<T> right, BiPredicate<T, T> match) {
        if (left.isEmpty()) {
            return 0;
        }
        List<T> rest = left.subList(1, left.size());
        int most = mostPairs(rest, right, match);
        for (int i = 0; i < right.size(); i++) {
            if (match.test(left.get(0), right.get(i))) {
                List<T> others = new ArrayList<>(right);
                others.remove(i);
                most = Math.max(most, 1 + mostPairs(rest, others, match));
            }
        }
        return most;
    }
}
