package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project may be on a share, or on a drive of Windows under WSL, whose files have no modes of their own. */
@Tag("matrix")
class MountsIT {
    @ParameterizedTest
    @ValueSource(strings = {"--chmod-deny", "--chmod-ignore --perms=a+rwx"})
    void bothEmbeddedEnginesRun(String options, @TempDir Path temp) throws Exception {
        Project project = Project.wordCount(temp.resolve("project"));
        Files.createDirectory(temp.resolve("mount"));
        Path launcher = new Project(temp).write("maven/bin/mvn", """
                #!/bin/sh
                exec unshare --map-root-user --mount sh -c '
                  bindfs $OPTIONS . ../mount && cd ../mount || exit
                  "$REAL_MAVEN/bin/mvn" "$@"
                  status=$?
                  cd .. && umount -l mount
                  exit $status' mvn "$@"
                """);
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        project.environment().put("OPTIONS", options);
        project.environment().put("REAL_MAVEN", System.getProperty("it.maven"));
        project.environment().put("MAVEN_HOME", temp.resolve("maven").toString());

        project.mvn("compile", "mr:stage").assertPassed();
        project.mvn("mr:run", "mr:fetch", "mr:check", "mr:shake").assertPassed("1 passed");
        project.mvn("clean", "verify", "-Dmr.engine=embedded-yarn").assertPassed("1 file uploaded", "1 passed");
    }
}
