package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many scenarios and large inputs get the answers that few and small ones do. */
@Tag("matrix")
class ScaleIT {
    private static final String SOURCES = "src/main/java/io/github/mrmaven/cases/wordcount/";
    /** Pools grow and shrink a little. A leak of one a scenario would show as 450. */
    private static final int SLACK = 25;

    @Test
    void fiveHundredScenariosLeakNothing(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.write(SOURCES + "Census.java", Files.readAllBytes(Path.of("fixtures/Census.java")));
        project.replace(SOURCES + "WordCount.java", "Job job =", "Census.printIfAsked(getConf()); Job job =");
        Path scenarios = temp.resolve("src/test/mr/wordcount");
        for (int number = 101; number < 600; number++) {
            FileUtils.copyDirectory(
                    scenarios.resolve("small").toFile(),
                    scenarios.resolve("s" + number).toFile());
        }
        project.write("src/test/mr/wordcount/s149/scenario.properties", "conf.census=true");
        project.write("src/test/mr/wordcount/s599/scenario.properties", "conf.census=true");

        project.mvn("verify", "-Dmr.argLine=-Xmx256m").assertPassed("500 passed");

        Map<String, Integer> early = census(project, "s149");
        Map<String, Integer> late = census(project, "s599");
        System.out.println(early + "\n" + late);
        assertThat(early).hasSize(8).allSatisfy((what, count) -> {
            assertThat(count).as(what).isPositive();
            assertThat(late.get(what)).as(what).isLessThan(count + SLACK);
        });
        assertThat(temp.resolve("target/mr-engine/worker-2")).doesNotExist();
    }

    private static Map<String, Integer> census(Project project, String scenario) throws IOException {
        return project.read("target/mr/wordcount/" + scenario + "/job.log")
                .lines()
                .filter(line -> line.startsWith("census:"))
                .map(line -> line.split(":", -1))
                .collect(Collectors.toMap(fields -> fields[1], fields -> Integer.parseInt(fields[2])));
    }

    @Test
    void mappersOverlapOnlyWithoutStaticState(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        for (int file = 0; file < 4; file++) {
            project.write("src/test/mr/wordcount/small/input/" + file, "c d d\n".repeat(500_000));
        }
        project.write("src/test/mr/wordcount/small/expected/part.txt", "a\t1\nb\t2\nc\t2000000\nd\t4000000\n");
        String twoCores = "-Dmr.argLine=-XX:ActiveProcessorCount=2 -Xmx2g";

        project.mvn("verify", twoCores).assertPassed("1 passed");
        assertThat(mostMappersAtOnce(project)).isEqualTo(2);

        project.replace(SOURCES + "WordMapper.java", "private final Text word", "private static final Text word");
        project.mvn("verify", twoCores).assertPassed("1 passed");
        assertThat(mostMappersAtOnce(project)).isEqualTo(1);
    }

    private static int mostMappersAtOnce(Project project) throws IOException {
        int running = 0;
        int most = 0;
        for (String line :
                project.read("target/mr/wordcount/small/job.log").lines().toList()) {
            if (line.matches(".*(Starting|Finishing) task: \\S+_m_.*")) {
                running += line.contains("Starting") ? 1 : -1;
                most = Math.max(most, running);
            }
        }
        return most;
    }
}
