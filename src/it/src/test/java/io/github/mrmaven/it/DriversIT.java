package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drivers as people write them run unchanged, one after another in one worker. */
class DriversIT {
    @TempDir
    Path temp;

    @Test
    void carelessOnesPass() throws Exception {
        Project project = Project.copyOf("careless-drivers", temp);
        project.core("verify", "-Dmr.only=fixed-paths").assertPassed();
        long workers = SharedEngine.startedWorkers();

        String log = project.core("verify")
                .assertPassed(
                        "unclosed/text: A task never closed extra-m-00000",
                        "cleanup()",
                        "fixed-paths/first: The job 'count' names no jar")
                .log();
        project.core("mr:run", "mr:fetch", "mr:check", "-Dmr.only=fixed-paths").assertPassed();

        project.reports().assertAllPassed(16);
        assertThat(log)
                .containsPattern(
                        "skewed/first: Heavy skew in the job 'count': reducer \\d of 3 got 100% of 20,000 records")
                .doesNotContain("old-api/first: The job", "LocalJobRunner");
        // A worker is replaced only after the two drivers that leave a thread running, and the one with code behind its
        // exit. An idle one may stand in.
        assertThat(SharedEngine.startedWorkers() - workers).isBetween(2L, 3L);
    }

    @Test
    void apachesExamplesPass() throws Exception {
        Project project = Project.copyOf("hadoop-examples", temp);
        project.core("verify").assertPassed();
        project.reports().assertAllPassed(4);
    }

    @Test
    void jobsThatShareCacheFilesInAnyOrderTakeTurns() throws Exception {
        Project project = Project.wordCount(temp).with("Crossed");
        project.addJob("crossed", "Crossed", "", "s");

        project.core("verify", "-Dmr.only=crossed", "-Dmr.timeout=40").assertPassed("1 passed");
    }
}
