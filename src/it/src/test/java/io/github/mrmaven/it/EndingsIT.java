package io.github.mrmaven.it;

import static io.github.mrmaven.it.Project.args;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the end of a driver's own JVM would cut off is no part of a pass. */
class EndingsIT {
    private static final String NEW_JVM = "This JVM will not be used again";

    @TempDir
    Path temp;

    private Project.Outcome verify(String ending) throws Exception {
        Project project = Project.wordCount(temp).with("Endings");
        project.addJob("end", "Endings", args("@{mr.input}", "@{mr.output}", ending, temp + "/behind"), "s");
        return project.core("verify", "-Dmr.only=end", "-Dmr.strict", "-Dmr.timeout=60");
    }

    @ParameterizedTest
    @ValueSource(strings = {"caught", "finally", "reflected", "pooled", "staged"})
    void nothingBehindAnExitRuns(String ending) throws Exception {
        verify(ending).assertPassed("1 passed");

        assertThat(temp.resolve("behind")).doesNotExist();
        assertThat(temp.resolve("target/mr/end/s/job.log")).content().contains(NEW_JVM);
    }

    @Test
    void aWriterThatIsOpenAtTheExitLosesItsRows() throws Exception {
        verify("unflushed").assertFailed("2 missing");
    }

    @Test
    void anExitWithNothingBehindItKeepsTheWorker() throws Exception {
        verify("plain").assertPassed("1 passed");

        assertThat(temp.resolve("target/mr/end/s/job.log")).content().doesNotContain(NEW_JVM);
    }

    @Test
    void aShutdownHookMayHalt() throws Exception {
        verify("hook").assertPassed("1 passed");
    }

    @Test
    void itsStatusReplacesThatOfTheExit() throws Exception {
        verify("overruled").assertFailed("exited with 3");
    }

    @Test
    void aShutdownHookThatExitsIsAWarning() throws Exception {
        verify("blocked").assertFailed("A shutdown hook calls System.exit", "Endings.java:");
    }

    @Test
    void aJobThatADaemonSubmitsAfterMainIsAWarning() throws Exception {
        verify("daemon").assertFailed("The job 'second' is submitted after the driver has ended");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleting", "killing"})
    void soIsOneThatTheDriversCleanUpWouldOvertake(String ending) throws Exception {
        verify(ending).assertFailed("The job 'last' still runs when the driver ends");
    }

    @ParameterizedTest
    @ValueSource(strings = {"awaited", "patient"})
    void oneThatMainWaitsForIsNot(String ending) throws Exception {
        verify(ending).assertPassed("1 passed");
    }
}
