package io.github.mrmaven.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.mrmaven.golden.Rules;
import io.github.mrmaven.protocol.Step;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Visible;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Node;

class PlannerTest {
    private static final String JOB = "<id>j</id><mainClass>Main</mainClass>";

    @TempDir
    Path project;

    @BeforeEach
    void addScenario() throws IOException {
        write("j/s/input/a.txt", "a");
    }

    private void write(String file, String text) throws IOException {
        FileUtils.writeStringToFile(project.resolve("src/test/mr").resolve(file).toFile(), text, UTF_8);
    }

    private List<Scenario> plan(String job, String adhocInput) throws Exception {
        byte[] xml = ("<jobs><job>" + job + "</job></jobs>").getBytes(UTF_8);
        Element jobs = element(DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml))
                .getDocumentElement());
        return new Planner(
                        project,
                        new Selection(null),
                        adhocInput,
                        null,
                        Layout.embedded("me"),
                        Map.of("year", "1999", "day", "1", "spill", "@{year}")::get)
                .plan(jobs, new Problems());
    }

    private static Element element(Node node) {
        List<Element> children = IntStream.range(0, node.getChildNodes().getLength())
                .mapToObj(node.getChildNodes()::item)
                .filter(child -> child.getNodeType() == Node.ELEMENT_NODE)
                .map(PlannerTest::element)
                .toList();
        return new Element(
                node.getNodeName(), children.isEmpty() ? node.getTextContent().strip() : "", children);
    }

    @Test
    void theLeastConfigurationPassesInputAndOutput() throws Exception {
        write("j/s/input/.gitkeep", "");
        write("j/s/input/_partitions", "");

        Scenario scenario = plan(JOB, null).get(0);

        assertThat(scenario.steps())
                .containsExactly(
                        new Step("Main", List.of("hdfs://embedded/mr/input", "hdfs://embedded/mr/output"), false));
        assertThat(scenario.inputs())
                .extracting(Scenario.InputFile::destination)
                .containsExactly("/mr/input/_partitions", "/mr/input/a.txt");
        assertThat(scenario.folders()).containsExactly("/mr/input", "/mr/work");
        assertThat(scenario.outputs()).containsExactly(new Output("", "/mr/output", Rules.DEFAULT));
    }

    @Test
    void aScenariosValuesBeatTheJobsAndMavens() throws Exception {
        write("j/s/scenario.properties", "\uFEFFparam.year=2024 \r\nconf.a=é\\t\r\ncounter.My\\ Group.N=3\r\n");

        Scenario scenario = plan(
                        JOB
                                + "<args><arg>@{year}-@{day}@@{x}</arg></args><properties><a>job</a><b>${hadoop.own}@{day}</b></properties>",
                        null)
                .get(0);

        assertThat(scenario.steps().get(0).args()).containsExactly("2024-1@{x}");
        assertThat(scenario.settings()).isEqualTo(Map.of("a", "é\t", "b", "${hadoop.own}1"));
        assertThat(scenario.counters()).isEqualTo(Map.of("My Group.N", 3L));
    }

    @ParameterizedTest
    @CsvSource({
        "/data/in, /data/in",
        "data/in, /user/me/data/in",
        "hdfs://localhost:9000/data/in/, /data/in",
        "hdfs:///data/../in, /in",
        "@{mr.work}/x, /mr/work/x"
    })
    void fixedPathsAreAbsoluteInTheEnd(String to, String destination) throws Exception {
        Scenario scenario = plan(JOB + "<inputs><input><from>a.txt</from><to>" + to + "</to></input></inputs>", null)
                .get(0);

        assertThat(scenario.inputs())
                .extracting(Scenario.InputFile::destination)
                .containsExactly(destination);
    }

    @Test
    void realDataNeedsNoScenario() throws Exception {
        Path data = Files.writeString(project.resolve("book.txt"), "");

        Scenario scenario = plan("<id>other</id><mainClass>Main</mainClass>", data.toString())
                .get(0);

        assertThat(scenario.id()).isEqualTo("other/adhoc");
        assertThat(scenario.inputs())
                .extracting(Scenario.InputFile::destination)
                .containsExactly("/mr/input/book.txt");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "<args><arg/></args> ~ <arg> is empty",
                "<args>a b</args> ~ Put it in an element such as <arg>",
                "<args><arg>@{open</arg></args> ~ no closing brace",
                "<steps><step><mainClass>M</mainClass></step></steps> ~ Move those into a <step>",
                "<inputs><input><from>../expected</from></input></inputs> ~ leads outside input/",
                "<inputs><input><from>/etc</from></input></inputs> ~ leads outside input/",
                "<inputs><input><from>b.txt</from></input></inputs> ~ input/b.txt, which does not exist",
                "<inputs><input/><input><from>a.txt</from></input></inputs> ~ would both be staged",
                "<inputs><input><keyClass>K</keyClass></input></inputs> ~ go together",
                "<inputs><input><to>s3a://bucket/x</to></input></inputs> ~ is no path that can be declared",
                "<outputs><output><name>../x</name></output></outputs> ~ the name of one folder",
                "<outputs><output/><output/></outputs> ~ each needs a <name>",
                "<outputs><output><path>@{mr.input}</path></output></outputs> ~ at or above /mr/input",
                "<outputs><output><path>/</path></output></outputs> ~ at or above",
                "<outputs><output><order>sorted</order></output></outputs> ~ Use one of: any, exact",
                "<outputs><output><tolerance>0,1</tolerance></output></outputs> ~ such as 1e-9",
                "<outputs><output><keySeparator>|</keySeparator></output></outputs> ~ matches the empty string",
                "<outputs><output><masks><mask>(</mask></masks></output></outputs> ~ is no regular expression",
                "<outputs/> ~ nothing would be checked",
                "</job><job><id>j</id><mainClass>M</mainClass> ~ two jobs have this <id>",
                "</job><job><id>k</id><mainClass>M</mainClass> ~ job k: it has no scenario"
            })
    void badConfigurationIsRefusedWithItsFix(String more, String message) {
        assertThatThrownBy(() -> plan(JOB + more, null))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "j/s/input/12:00.txt ~ x ~ input/12:00.txt has a colon",
                "j/s/scenario.properties.txt ~ x ~ Did you mean scenario.properties?",
                "j/t/inputs/a.txt ~ x ~ Did you mean a folder input/?",
                "j/input/a.txt ~ x ~ belongs one level down",
                "j/adhoc/input/a.txt ~ x ~ kept for runs with mr.input",
                "j/s/scenario.properties ~ expect.failure= ~ any failure would pass",
                "j/s/scenario.properties ~ counter.G.N=1,000 ~ plain digits",
                "j/s/scenario.properties ~ 'param.a=1\nparam.a=2' ~ appears twice"
            })
    void badScenarioFilesAreRefusedWithTheirFix(String file, String text, String message) throws IOException {
        write(file, text);

        assertThatThrownBy(() -> plan(JOB, null)).isInstanceOf(UserError.class).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "j ~ true",
                "j/* ~ true",
                "x, */a?b* ~ true",
                "j/[ab],* ~ true",
                "j/a ~ false",
                "jj ~ false",
                "j/[!a]* ~ false"
            })
    void onlyTakesGlobs(String only, boolean selected) {
        assertThat(new Selection(only).selects("j", "a,b [1]")).isEqualTo(selected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
    void anotherEncodingIsNamed(String encoding) throws IOException {
        Files.write(project.resolve("src/test/mr/j/s/scenario.properties"), "param.a=é".getBytes(encoding));

        assertThatThrownBy(() -> plan(JOB, null)).hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void aRerunSelectsJustItsScenario() {
        Selection rerun = new Selection(Selection.entryFor("j/a*,b [1]"));

        assertThat(rerun.selects("j", "a*,b [1]")).isTrue();
        assertThat(rerun.selects("j", "ax,b 1")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"größe", "\uD83D\uDE00", "a\\u00f6"})
    void soDoesOneAsAnAsciiConsoleShowsIt(String scenario) {
        Selection rerun = new Selection(Visible.in(StandardCharsets.US_ASCII, Selection.entryFor("j/" + scenario)));

        assertThat(rerun.selects("j", scenario)).isTrue();
        assertThat(rerun.selects("j", "grüße")).isFalse();
    }

    @Test
    void aSharedFileThatOneScenarioReadsIsNoStrayForTheOthers() throws Exception {
        write("j/shared.properties", "");
        write("j/t/input/a.txt", "a");
        assertThat(plan(JOB, null)).noneMatch(scenario -> scenario.warnings().isEmpty());

        write("j/t/scenario.properties", "conf.file=" + project.resolve("src/test/mr/j/shared.properties"));
        assertThat(plan(JOB, null)).allMatch(scenario -> scenario.warnings().isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../s/input",
                "../s/input/",
                "..\\\\s\\\\input",
                "../common",
                "../../data/big",
                "../../data/input"
            })
    void inputFromTakesThePlaceOfInput(String from) throws Exception {
        write("j/t/scenario.properties", "input.from=" + from);
        write(from.matches("...s.input.?|.*\\\\.*") ? "j/s/input/a.txt" : "j/t/" + from + "/a.txt", "a");
        assertThat(Planner.scenarioIds(project)).containsExactly("j/s", "j/t");
        assertThat(plan(JOB, null)).hasSize(2).allSatisfy(scenario -> {
            assertThat(scenario.inputs())
                    .extracting(Scenario.InputFile::destination)
                    .containsExactly("/mr/input/a.txt");
            assertThat(scenario.warnings()).isEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource({
        "../absent, is no folder",
        "../s/input/a.txt, is no folder",
        "'', holds this scenario",
        ".., holds this scenario"
    })
    void inputFromMustNameData(String from, String problem) throws Exception {
        write("j/t/scenario.properties", "input.from=" + from);
        assertThatThrownBy(() -> plan(JOB, null)).hasMessageContaining(problem);
    }

    @ParameterizedTest
    @CsvSource({"Job failed, 1", "java.io.IOException, 1", "Job failed: no date, 0"})
    void aFailureThatAnyJobMeetsGetsAWarning(String failure, int warnings) throws Exception {
        write("j/t/input/a.txt", "a");
        write("j/t/scenario.properties", "expect.failure=" + failure);
        assertThat(plan(JOB, null).get(1).warnings()).hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource({
        ".gitkeep, words.txt, 1",
        "a.txt, words.txt, 0",
        "a.txt, scenario.props, 1",
        "a.txt, expected-rejects/part.txt, 1",
        "a.txt, rejects-expected/part.txt, 1",
        "a.txt, expected-rejects/.gitkeep, 0",
        "a.txt, scenario.property, 1"
    })
    void dataBesideAnEmptyInputAndMisnamedSettingsGetAWarning(String input, String beside, int warnings)
            throws Exception {
        write("j/t/input/" + input, "");
        write("j/t/" + beside, "a=b");
        assertThat(plan(JOB, null).get(1).warnings()).hasSize(warnings);
    }

    @Test
    void anInputThatIsReplacedGetsAWarning() throws Exception {
        write("j/t/scenario.properties", "input.from=../s/input");
        write("j/t/input/b.txt", "b");
        assertThat(plan(JOB, null).get(1).warnings()).singleElement().asString().contains("j/t/input is not read");
    }

    @Test
    void aPlaceholderInAParameterGetsAWarning() throws Exception {
        write("j/s/scenario.properties", "param.rejects=@{mr.ouput}/rejects");
        assertThat(plan(JOB + "<args><arg>@{rejects}</arg></args>", null).get(0).warnings())
                .singleElement()
                .asString()
                .contains("not filled in there");

        write("j/s/scenario.properties", "param.rejects=/rejects");
        assertThat(plan(JOB + "<args><arg>@{spill}@{rejects}</arg></args>", null)
                        .get(0)
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("The Maven property spill holds @{year}");
        Scenario mended = plan(JOB + "<args><arg>@{mr.output}@{rejects}</arg></args>", null)
                .get(0);
        assertThat(mended.warnings()).isEmpty();
        assertThat(mended.givenTexts()).containsExactly("hdfs://embedded/mr/output/rejects");
    }

    @Test
    void aSharedFileThatAParameterPicksIsNoStray() throws Exception {
        for (String mode : List.of("s", "t")) {
            write("j/" + mode + "-1999.properties", "");
            write("j/" + mode + "/input/a.txt", "a");
            write("j/" + mode + "/scenario.properties", "param.mode = " + mode);
        }
        write("j/other.properties", "");

        assertThat(plan(JOB + "<args><arg>" + project + "/src/test/mr/j/@{mode}-@{year}.properties</arg></args>", null))
                .hasSize(2)
                .allSatisfy(scenario -> assertThat(scenario.warnings())
                        .singleElement()
                        .asString()
                        .contains("other.properties"));
    }

    @Test
    void aLinkedScenarioFindsItsDataFromWhereItReallyIs() throws Exception {
        write(".kept/t/scenario.properties", "input.from=../s/input");
        write(".kept/s/input/b.txt", "b");
        Path root = project.resolve("src/test/mr");
        Files.createSymbolicLink(root.resolve("j/t"), root.resolve(".kept/t"));
        assertThat(plan(JOB, null).get(1).inputs())
                .extracting(Scenario.InputFile::destination)
                .containsExactly("/mr/input/b.txt");
    }

    @Test
    void aLinkThatGitCheckedOutAsTextIsAWarning() throws Exception {
        write(".kept/t/input/b.txt", "b");
        write("j/NOTES", "../elsewhere");
        write("j/empty", "");
        assertThat(plan(JOB, null).get(0).warnings()).noneMatch(warning -> warning.contains("core.symlinks"));

        write("j/t", "../.kept/t");
        assertThat(plan(JOB, null).get(0).warnings())
                .anyMatch(warning -> warning.startsWith("src/test/mr/j/t ") && warning.contains("core.symlinks"));
    }
}
