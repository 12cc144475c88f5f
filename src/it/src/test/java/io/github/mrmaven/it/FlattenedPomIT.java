package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The project's POM is the one that its author edits, whatever a plugin puts in its place. */
class FlattenedPomIT {
    @Test
    void initEditsItAndAWatchSeesItSaved(@TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp);
        project.addFlatten();
        String bare = project.read("pom.xml")
                .replaceFirst("(?s)<plugin><groupId>io.github.mrmaven</groupId>.*?</plugin>", "");
        assertThat(bare).doesNotContain("<jobs>");
        project.write("pom.xml", bare);

        project.mvn("compile", Project.GOAL + "init").assertPassed("Added the job wordcount");

        assertThat(project.read("pom.xml")).contains("<jobs>");
        try (Watching watch = new Watching(project, "compile", "mr:watch")) {
            assertThat(watch.round()).contains("1 passed");

            project.replace("pom.xml", "WordCount</mainClass>", "Missing</mainClass>");
            assertThat(watch.round()).contains("/pom.xml has changed");
        }
    }
}
