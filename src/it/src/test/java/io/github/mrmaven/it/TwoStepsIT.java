package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What helps with a job of two steps: the scratch folder of a failure, a reducer's value, and shared input. */
class TwoStepsIT {
    private static final String JOB = "src/test/mr/two/";

    @Test
    void aFailureShowsWhatTheFirstStepWrote(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp).with("TwoSteps");
        project.addJob(
                "two", "TwoSteps", Project.args("@{mr.input}", "@{mr.work}", "@{mr.output}"), "passes", "crashes");
        project.write(JOB + "crashes/input/words.txt", "c c c\n");
        project.write(
                JOB + "differs/scenario.properties", "input.from=../passes/input\nconf.large.bytes=" + (33 << 20));
        project.write(JOB + "differs/expected/part.txt", "a\t1\n");

        project.core("verify", "-Dmr.only=two").assertFailed("1 passed, 2 failed");
        project.reports()
                .assertFailed(
                        "two/crashes",
                        "while reducing the key c, at the value 3",
                        "@{mr.work}: target/mr/two/crashes/work");
        project.reports().assertFailed("two/differs", "+ b→2", "@{mr.work}: target/mr/two/differs/work");
        assertThat(project.read("target/mr/two/crashes/work/counts/part-r-00000.txt"))
                .isEqualTo("c\t3\n");
        assertThat(project.read("target/mr/two/differs/work/counts/part-r-00000.txt"))
                .isEqualTo("a\t1\nb\t2\n");
        assertThat(Files.size(temp.resolve("target/mr/two/differs/work/large.txt.cut")))
                .isBetween(31L << 20, 32L << 20);
        assertThat(temp.resolve("target/mr/two/passes/work")).doesNotExist();

        project.write(JOB + "passes/input/words.txt", "a\n");
        project.core("mr:check", "-Dmr.only=two/differs").assertFailed("the input changed");
        project.core("verify", "-Dmr.only=two/differs").assertPassed("1 passed");
        assertThat(temp.resolve("target/mr/two/differs/work")).doesNotExist();
    }
}
