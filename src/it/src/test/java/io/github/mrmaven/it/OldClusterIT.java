package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An old project submits with its own client, to HDFS and YARN of its own version. */
@Tag("matrix")
class OldClusterIT {
    @ParameterizedTest
    @ValueSource(strings = {"2.7.3", "2.10.2", "3.1.3"})
    void jobsPassFailAndAreKilledAndCleanWorks(String version, @TempDir Path temp) throws Exception {
        try (TestCluster cluster = TestCluster.startOld(temp.resolve("cluster"), version)) {
            Project project = cluster.use(Project.wordCount(temp.resolve("project")));
            project.replace(
                    "pom.xml",
                    "<hadoop.version>" + System.getProperty("it.hadoopVersion"),
                    "<hadoop.version>" + version);
            project.write(
                    "src/test/mr/wordcount/small/scenario.properties",
                    "counter.TaskCounter.MAP_OUTPUT_RECORDS=3\n"
                            + "conf.mapreduce.output.fileoutputformat.compress=true\nconf.mapreduce.job.outputformat.class=org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat\n");
            project.write("src/test/mr/wordcount/broken/input/words.txt", "\0\n");
            project.write("src/test/mr/wordcount/broken/expected/part.txt", "");

            project.mvn("verify").assertFailed("framework yarn", "1 passed, 1 failed");
            project.reports()
                    .assertFailed(
                            "wordcount/broken",
                            "NUL bytes mean UTF-16",
                            "while mapping input/words.txt",
                            "yarn logs -applicationId");

            project.hangMapper();
            Process maven = project.start("build.log", "verify", "-Dmr.only=wordcount/small");
            Project.await(
                    "the job is submitted",
                    Duration.ofMinutes(3),
                    () -> !maven.isAlive() || project.read("build.log").contains("Submitted"));
            Project.assertAllEnd(maven, Process::destroy, 2);
            assertThat(cluster.newestApplication().getFinalApplicationStatus()).hasToString("KILLED");

            project.mvn("mr:stage", "mr:clean")
                    .assertPassed(
                            "2 unchanged",
                            "removed /user/" + System.getProperty("user.name") + "/mr-maven/wordcount\n");
        }
    }
}
