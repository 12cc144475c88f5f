package io.github.mrmaven.golden;

import static io.github.mrmaven.golden.Rules.Order.ANY;
import static io.github.mrmaven.golden.Rules.Order.EXACT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
    private static final Rules IN_ORDER = Folders.rules(EXACT, null, null, null);
    private static final Rules BYTES = new Rules(ANY, null, null, null, List.of(), Rules.Format.BYTES, null);

    private Folders folders;

    @BeforeEach
    void useFolder(@TempDir Path temp) {
        folders = new Folders(temp);
    }

    private List<Mismatch> compare(String golden, String output, Rules rules) throws IOException {
        return folders.golden("part.txt", golden).output("part-r-00000", output).compare(rules);
    }

    @ParameterizedTest
    @CsvSource({
        "part-r-00000, part",
        "part-m-00012.gz, part",
        "part-00003, part",
        "part.txt, part",
        "part.txt.gz, part",
        "Sb-r-00000, Sb",
        "part-r-00000.snappy.parquet, part",
        "part-r-00000.csv, part.csv",
        "part-2024-r-00001, part-2024",
        "us_part-00001, us_part",
        "us_part-00001.txt, us_part",
        "us_part-20240101, us_part-20240101",
        "day-7, day-7"
    })
    void aFileBelongsToTheDatasetThatItsNameGives(String file, String dataset) {
        assertThat(DatasetNames.dataset(file)).isEqualTo(dataset);
        assertThat(DatasetNames.dataset(DatasetNames.goldenFile(dataset, ".txt")))
                .isEqualTo(dataset);
    }

    @Test
    void hiddenFilesAndEmptyDatasetsDoNotCount() throws IOException {
        folders.output("_SUCCESS", "x")
                .output("_logs/history", "x")
                .output(".part.crc", "x")
                .output("empty-r-00000", "")
                .golden("other.txt", "");

        assertThat(folders.compare(Rules.DEFAULT)).isEmpty();
    }

    @Test
    void exactOrderFollowsTaskNumbersNotNames() throws IOException {
        folders.output("part-r-100000", "last").output("part-r-99999", "first").golden("part.txt", "first\nlast\n");

        assertThat(folders.compare(IN_ORDER)).isEmpty();
    }

    @Test
    void duplicatedAndSwappedRowsDoNotCancelOut() throws IOException {
        assertThat(compare("a\na\n", "b\nb\n", Rules.DEFAULT)).hasSize(1);
        assertThat(compare("a\t1\nb\t2\n", "a\t2\nb\t1\n", Rules.DEFAULT).get(0).changed())
                .isEqualTo(2);
        assertThat(compare("a\na\nb\n", "a\nb\nb\n", Rules.DEFAULT).get(0).summary())
                .isEqualTo("1 missing, 1 unexpected, 0 changed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "k\t0.3|k\t0.4|true",
                "k\t0.3|k\t0.4000001|false",
                "k\t100|k\t101|false",
                "k\t100|k\t101.0|true",
                "k\t1e3|k\t1100|true",
                "1.0\tv|1.01\tv|false",
                "1.0|1.01|true",
                "k\tNaN|k\tNaN|true",
                "k\tNaN|k\t0.0|false",
                "k\tInfinity|k\t-Infinity|false",
                "k\t-0.01|k\t0.01|true",
                "k\t1.0 m|k\t1.0 s|false",
                "k\t1e999|k\t2e999|false",
                "k\ta100e1|k\ta101e1|false",
                "k\t1_2.0|k\t1_2.1|true"
            })
    void aToleranceAppliesToTheValuesDecimals(String golden, String output, boolean match) throws IOException {
        assertThat(compare(golden, output, Folders.rules(ANY, null, "0.1", null))
                        .isEmpty())
                .isEqualTo(match);
        assertThat(compare(golden, output, Folders.rules(EXACT, null, "0.1", null))
                        .isEmpty())
                .isEqualTo(match);
    }

    @Test
    void digitsThatTwoDotsJoinAreNoNumber() throws IOException {
        Rules rules = Folders.rules(ANY, null, "0.001", null);

        assertThat(compare("k\t2024.01.15\n", "k\t2024.02.15\n", rules)).hasSize(1);
        assertThat(compare("k\t10.1.0.7\n", "k\t10.10.0.7\n", rules)).hasSize(1);
        assertThat(compare("k\tabout 2.5.\n", "k\tabout 2.5001.\n", rules)).isEmpty();
    }

    @Test
    void anEqualRowGivesWayIfThatLetsAllRowsPair() throws IOException {
        assertThat(compare("k\t0.1\nk\t0.2\n", "k\t0.2\nk\t0.3\n", Folders.rules(ANY, null, "0.1", null)))
                .isEmpty();
    }

    @Test
    void masksAndSeparatorsAreRegularExpressions() throws IOException {
        Rules rules = Folders.rules(ANY, " *=> *", null, "[，;]", "\\d\\d:\\d\\d");

        assertThat(compare("at 10:15 => b，a;c", "at 23:59 => c;b，a", rules)).isEmpty();
        assertThat(compare("at 10:15 => a", "at  => a", rules)).hasSize(1);
        assertThat(compare("k => a;a;b", "k => a;b;b", rules).get(0).changed()).isEqualTo(1);
    }

    @Test
    void differentInvalidBytesNeverMatchUnderOptionsEither() throws IOException {
        folders.write("expected/part.txt", "k\té".getBytes(ISO_8859_1))
                .write("output/part-r-00000", "k\tè".getBytes(ISO_8859_1));

        assertThat(folders.compare(Folders.rules(ANY, null, "0.1", ",", "x"))
                        .get(0)
                        .samples())
                .containsExactly(new Mismatch.Sample(Mismatch.Kind.CHANGED, "part.txt:1", "k→\\xe9", "k→\\xe8"));
    }

    static Stream<Arguments> causes() {
        String rows = "你好\t1.5\nb\tx,y\n";
        return Stream.of(
                Arguments.of(rows.replace("\t", "    ").getBytes(UTF_8), "spaces where the output has tabs"),
                Arguments.of(rows.replace("\n", " \n").getBytes(UTF_8), "Only white space"),
                Arguments.of((rows + "\n").getBytes(UTF_8), "blank line"),
                Arguments.of(("\uFEFF" + rows).getBytes(StandardCharsets.UTF_16LE), "UTF-16"),
                Arguments.of(rows.getBytes(Charset.forName("GBK")), "GBK"),
                Arguments.of(rows.replace('\n', '\r').getBytes(UTF_8), "bare CR"),
                Arguments.of(rows.replace("1.5", "1.5000001").getBytes(UTF_8), "last digits"),
                Arguments.of(rows.replace("x,y", "y,x").getBytes(UTF_8), "unorderedItemSeparator"));
    }

    @ParameterizedTest
    @MethodSource("causes")
    void aPlainCauseIsNamed(byte[] golden, String hint) throws IOException {
        folders.write("expected/part.txt", golden).output("part-r-00000", "你好\t1.5\nb\tx,y\n");

        assertThat(folders.compare(Rules.DEFAULT).get(0).hints())
                .singleElement()
                .asString()
                .contains(hint);
    }

    @ParameterizedTest
    @CsvSource({
        "a 2023-11-14 23:13:20.5, true",
        "a 2023-11-15 03:58:20.5, true",
        "a 2023-11-14 14:13:20.5, true",
        "a 2023-11-15 22:13:20.5, false",
        "a 2023-11-14 22:14:20.5, false",
        "a 2023-11-14 23:13:21.5, false",
        "a 2023-11-14 25:13:20.5, false",
        "b 2023-11-14 23:13:20.5, false"
    })
    void timesThatAnotherZoneWouldGiveAreNamed(String output, boolean named) throws IOException {
        assertThat(compare("a 2023-11-14 22:13:20.5", output, Rules.DEFAULT).get(0).hints().stream()
                        .anyMatch(hint -> hint.contains("-Duser.timezone")))
                .isEqualTo(named);
    }

    @Test
    void timesInAnotherOrderAreNotPutDownToTheZone() throws IOException {
        assertThat(compare(
                                "k\t2023-11-14T10:00,2023-11-14T11:00",
                                "k\t2023-11-14T11:00,2023-11-14T10:00",
                                Rules.DEFAULT)
                        .get(0)
                        .hints())
                .singleElement()
                .asString()
                .contains("unorderedItemSeparator");
    }

    @Test
    void aTrimmedTabIsNotTakenForSpaces() throws IOException {
        assertThat(compare("a\n", "a\t\n", Rules.DEFAULT).get(0).hints())
                .singleElement()
                .asString()
                .contains("trimmed");
    }

    @Test
    void aRealDifferenceGetsNoHintButOrderAndNamesDo() throws IOException {
        assertThat(compare("a\t1.5\n", "a\t2.5\n", Rules.DEFAULT).get(0).hints())
                .isEmpty();
        assertThat(compare("a\nb\n", "b\na\n", IN_ORDER).get(0).hints()).containsExactly(Hints.ONLY_ORDER);
        assertThat(folders.golden("counts.txt", "x")
                        .output("sums-r-00000", "x")
                        .compare(Rules.DEFAULT)
                        .get(0)
                        .hints())
                .singleElement()
                .asString()
                .contains("sums.txt");
    }

    @Test
    void aLongRowIsShownAroundItsDifference() throws IOException {
        String filler = "k\t" + "x".repeat(300_000);

        Mismatch.Sample sample = compare(filler + "old" + filler, filler + "new" + filler, Rules.DEFAULT)
                .get(0)
                .samples()
                .get(0);

        assertThat(sample.expected())
                .startsWith("…x")
                .contains("xoldk→x")
                .endsWith("x…")
                .hasSizeLessThan(210);
        assertThat(sample.actual()).contains("xnewk→x");
    }

    @ParameterizedTest
    @ValueSource(ints = {65_532, 65_533, 65_535, 65_536, 65_537, 131_071, 131_072, 300_000})
    void rowsAroundTheSizeOfABufferAreReadWhole(int length) throws IOException {
        String first = "a".repeat(length);
        String longer = "b".repeat(length + 1);

        assertThat(compare("\uFEFF" + first + "\r\nc\r\n" + longer, longer + "\nc\n" + first, Rules.DEFAULT))
                .isEmpty();
        assertThat(compare(first, first + "\n", Rules.DEFAULT)).isEmpty();
        assertThat(compare(first + "x", first + "y", Rules.DEFAULT).get(0).summary())
                .isEqualTo("1 missing, 1 unexpected, 0 changed");
    }

    @Test
    void rowsThatOutgrowMemoryAreSortedOnDisk() throws IOException {
        int rows = 550_000;
        IntFunction<String> all = value ->
                IntStream.range(0, rows).mapToObj(key -> key + "\t" + value).collect(joining("\n"));

        Mismatch mismatch = compare(all.apply(1), all.apply(2), Rules.DEFAULT).get(0);

        assertThat(mismatch.summary()).isEqualTo("0 missing, 0 unexpected, 550,000 changed");
        assertThat(mismatch.samples())
                .extracting(Mismatch.Sample::place)
                .hasSize(10)
                .startsWith("part.txt:1", "part.txt:2");
    }

    @Test
    void limitsAreRefusedWithARemedy() {
        Rules close = Folders.rules(ANY, null, "0.1", null);

        assertThatThrownBy(() -> compare("1.0\n".repeat(100_001), "1.01\n", close))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("<keySeparator>");
        assertThatThrownBy(() -> compare("x".repeat(5 << 20), "", close))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("part.txt, line 1, is longer than 4 MiB");
    }

    @Test
    void bytesAreJoinedInOrderAndLineEndsCount() throws IOException {
        folders.output("part-r-00000", "\0a").output("part-r-00001", "b\n");

        assertThat(folders.golden("part.bin", "\0ab\n").compare(BYTES)).isEmpty();
        assertThat(folders.golden("part.bin", "\0ab\r\n").compare(BYTES).get(0).summary())
                .contains("offset 3", "expected 5 bytes, got 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Obj\1\2\26avro.schema", "PAR1dataPAR1", "ORC\ndata\3ORC\27", "\0\0\0\1\0\0\0\2"})
    void binaryOutputNamesTheTwoOptions(String content) {
        assertThatThrownBy(() -> folders.write("output/part-r-00000", content.getBytes(ISO_8859_1))
                        .compare(Rules.DEFAULT))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("part-r-00000", "<inputFormat>", "<format>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SEQ\t3\n", "SEQ\u00013\n", "Obj\u0001b\n", "ORCHID\t1\nORC\n", "PAR1\t1\n", "nul\0\t1\n"})
    void textThatOnlyLooksBinaryIsText(String rows) throws IOException {
        assertThat(compare(rows, rows, Rules.DEFAULT)).isEmpty();
    }

    @Test
    void acceptWritesNothingThroughALinkedFolder(@TempDir Path elsewhere) throws IOException {
        Path foreign = Files.writeString(elsewhere.resolve("foreign.txt"), "keep\n");
        Files.createSymbolicLink(folders.root().resolve("expected"), elsewhere);

        assertThatThrownBy(() -> folders.output("part-r-00000", "a\n").accept(Rules.DEFAULT))
                .hasMessageContaining("is a link");
        assertThat(foreign).hasContent("keep");
    }

    @Test
    void aFailedAcceptLeavesTheOldFileWhole() throws IOException {
        folders.golden("part.txt", "old\n").output("part-r-00000", "first\n" + "x".repeat(5 << 20));

        assertThatThrownBy(() -> folders.accept(Folders.rules(EXACT, null, null, ",")))
                .isInstanceOf(UserError.class);
        assertThat(folders.root().resolve("expected").toFile().list()).containsExactly("part.txt");
        assertThat(folders.root().resolve("expected/part.txt")).hasContent("old");
    }

    @Test
    void thousandsOfRowsUnderOneKeyAreCountedAndTheFirstShown(@TempDir Path folder) throws IOException {
        IntFunction<String> rows = first -> IntStream.range(first, first + 2500 + first / 100)
                .mapToObj(row -> "k\t" + row + "\n")
                .collect(Collectors.joining());
        Mismatch mismatch = new Folders(folder)
                .golden("part.txt", rows.apply(0))
                .output("part-r-00000", rows.apply(500))
                .compare(Rules.DEFAULT)
                .get(0);
        assertThat(mismatch.summary()).isEqualTo("0 missing, 5 unexpected, 500 changed");
        mismatch = new Folders(folder)
                .output("part-r-00000", rows.apply(5000))
                .compare(Rules.DEFAULT)
                .get(0);
        assertThat(mismatch.summary()).isEqualTo("0 missing, 50 unexpected, 2,500 changed");
        assertThat(mismatch.samples().get(0))
                .isEqualTo(new Mismatch.Sample(Mismatch.Kind.CHANGED, "part.txt:1", "k→0", "k→5000"));
        assertThat(mismatch.samples().get(19).actual()).isEqualTo("k→7509");
    }
}
