package io.github.mrmaven.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.mrmaven.protocol.Connection;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process id that a dead worker had may be a stranger's by the time that the build ends. */
class ReusedProcessIdIT {
    /** In a process namespace of its own, where the next id can be chosen and nothing else lives. */
    private static final String SCRIPT = """
            mkfifo orders
            "$JAVA" -Dmr.fork.home=. io.github.mrmaven.worker.WorkerMain < orders & guard=$!
            exec 3> orders
            sleep 600 3>&- & dead=$!
            sleep 600 3>&- & living=$!
            until [ -e port ]; do sleep 0.1; done
            printf 'guard %s\\nguard %s\\n' $dead $living >&3
            sleep 1; kill $dead; wait $dead
            until [ "$stranger" = $dead ]; do
              echo $((dead - 1)) > /proc/sys/kernel/ns_last_pid
              sh -c 'sleep 600 & echo $! > child; wait $!; echo killed > child' 3>&- & stranger=$!
              sleep 0.2
            done
            exec 3>&-
            wait $guard; wait $living; echo "worker: $?"
            sleep 0.5; echo "stranger: $(cat child)"
            """;

    @Test
    void onlyLivingWorkersAreEnded(@TempDir Path temp) throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"));
        ProcessBuilder shell = new ProcessBuilder(
                        "unshare",
                        "--pid",
                        "--fork",
                        "--kill-child",
                        "--mount-proc",
                        "timeout",
                        "120",
                        "sh",
                        "-c",
                        SCRIPT)
                .directory(temp.toFile())
                .redirectErrorStream(true);
        shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        shell.environment().put("MR_WORKER_SECRET", Connection.proofOf("unused"));

        assertThat(shell.start().inputReader().lines())
                .contains("worker: 137")
                .anyMatch(line -> line.matches("stranger: \\d+"));
    }
}
