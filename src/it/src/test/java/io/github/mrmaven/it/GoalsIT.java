package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What stage, run, fetch, check and accept say and do, together and apart. */
class GoalsIT {
    @TempDir
    Path temp;

    @Test
    void wrongRowsAndCountersFailInCheck() throws Exception {
        Project project = Project.copyOf("mismatch", temp);

        project.core("verify").assertFailed("3 scenarios failed");

        Reports reports = project.reports();
        assertThat(reports.passed()).containsExactly("wordcount/right");
        reports.assertFailed(
                "wordcount/rows",
                "1 missing, 1 unexpected, 1 changed",
                "changed, part.txt:2",
                "- b→3",
                "+ b→2",
                "missing, part.txt:3",
                "+ c→1",
                "mvn verify -Dmr.only=wordcount/rows");
        reports.assertFailed("wordcount/counter", "counter.TaskCounter.MAP_OUTPUT_RECORDS: expected 4, got 3");
        reports.assertFailed("wordcount/unexpected-success", "must fail with \"boom\"");
    }

    @Test
    void aScenarioWithoutGoldenFilesFails() throws Exception {
        Project project = Project.copyOf("missing-golden", temp);

        project.core("verify").assertFailed("2 scenarios failed");

        project.reports().assertFailed("wordcount/new", "no golden files", "mvn mr:accept -Dmr.only=wordcount/new");
        project.reports().assertFailed("wordcount/empty", "no golden files");
    }

    @Test
    void acceptChangesOnlyWhatDiffers() throws Exception {
        Project project = Project.copyOf("accept", temp);
        String scenarios = "src/test/mr/wordcount/";
        project.core("verify").assertFailed("3 scenarios failed");

        project.core("mr:accept", "mr:check")
                .assertPassed("deleted " + scenarios + "outdated/expected/gone.txt", "4 golden files changed");

        project.reports().assertAllPassed(4);
        assertThat(project.read(scenarios + "new/expected/part.txt")).isEqualTo("a\t1\nb\t1\nc\t1\nd\t1\n");
        assertThat(project.read(scenarios + "empty/expected/part.txt")).isEmpty();
        assertThat(temp.resolve(scenarios + "outdated/expected").toFile().list())
                .containsExactly("part.txt");
        assertThat(project.read(scenarios + "matching/expected/part.txt")).isEqualTo("b\t2\r\na\t1");
    }

    @Test
    void acceptRemovesTheGoldenFilesOfAJobThatHasNoOutputAnyMore() throws Exception {
        Project project = Project.wordCount(temp);
        project.replace("pom.xml", "</mainClass>", "</mainClass><outputs/>");
        project.write("src/test/mr/wordcount/small/scenario.properties", "counter.TaskCounter.MAP_INPUT_RECORDS=1");
        project.core("mr:accept").assertFailed("no current, successful run");
        project.core("verify").assertFailed("belongs to no output");

        project.core("mr:accept", "mr:check")
                .assertPassed("deleted src/test/mr/wordcount/small/expected/part.txt", "1 passed");
    }

    @Test
    void acceptDoesNotBlameTheRunForAnOutputThatItCannotRead() throws Exception {
        Project project = Project.wordCount(temp);
        project.write("src/test/mr/wordcount/small/input/magic.txt", "SEQ\6\n");
        project.core("verify").assertFailed("part-r-00000");

        Project.Outcome accept = project.core("mr:accept")
                .assertFailed("part-r-00000", "1 scenario could not be accepted: wordcount/small");

        assertThat(accept.log()).doesNotContain("no current, successful run");
    }

    @Test
    void aGoalAloneNamesTheOneThatWasLeftOut() throws Exception {
        Project project = Project.copyOf("separate-goals", temp);

        project.core("mr:run").assertFailed("is not staged. Run: mvn mr:stage");
        project.core("mr:stage").assertPassed();
        project.core("mr:fetch").assertFailed("it has not been run");
        project.core("mr:run").assertPassed();
        project.core("mr:check").assertFailed("has not been fetched. Run: mvn mr:fetch");
        project.core("mr:stage").assertPassed("0 files uploaded, 1 unchanged");
        project.core("mr:fetch").assertPassed();
        project.core("mr:check").assertPassed();

        project.reports().assertAllPassed(1);
    }

    @Test
    void aJobWithoutTasksDoesNotHideTheCountersOfAnother() throws Exception {
        Project project = Project.wordCount(temp);
        String step = "<step>" + Project.mainClass("WordCount");
        project.addJob(
                "two",
                "",
                "<steps>" + step + Project.args("@{mr.input}", "@{mr.output}") + "</step>" + step
                        + Project.args("-Dmapreduce.job.reduces=0", "@{mr.work}/none", "@{mr.work}/out")
                        + "</step></steps>"
                        + "<inputs><input><from>words.txt</from></input><input><from>none</from><to>@{mr.work}/none</to></input></inputs>",
                "s");
        project.write("src/test/mr/two/s/input/none/.gitkeep", "");
        project.write("src/test/mr/two/s/scenario.properties", "counter.TaskCounter.MAP_INPUT_RECORDS=1");

        project.core("verify", "-Dmr.only=two").assertPassed("1 passed");
    }

    @Test
    void aNamedFileThatIsSavedDuringTheRunMakesItStale() throws Exception {
        Project project = Project.wordCount(temp);
        Path words = project.write("stop-words.txt", "one");
        project.replace("pom.xml", "</mainClass>", "</mainClass><properties><stop>" + words + "</stop></properties>");
        project.replace(
                "src/main/java/io/github/mrmaven/cases/wordcount/WordMapper.java",
                "words.reset(line);",
                "words.reset(line); java.nio.file.Files.writeString(java.nio.file.Path.of(\"" + words
                        + "\"), \"two\");");

        project.core("verify").assertFailed("its result is stale: stop-words.txt");
    }

    @Test
    void aRunThatCannotReadTheSourcesLeavesNoOldReport() throws Exception {
        Project project = Project.wordCount(temp);
        project.core("verify").assertPassed();
        Files.createSymbolicLink(temp.resolve("target/classes/lost"), Path.of("gone"));

        project.core("mr:run").assertFailed("leads nowhere");

        assertThat(temp.resolve("target/mr-reports")).isEmptyDirectory();
    }
}
