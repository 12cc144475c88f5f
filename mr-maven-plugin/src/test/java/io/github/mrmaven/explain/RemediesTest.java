package io.github.mrmaven.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.protocol.Thrown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemediesTest {
    private final Remedies remedies = new Remedies(List.of(), List::of, Optional.empty(), null);

    private Optional<String> remedyFor(Thrown thrown) {
        return remedies.forFailure(thrown, false);
    }

    @Test
    void aClusterThatCannotBeInitialisedShowsItsReasonAndTheArtifact() {
        IOException failure = new IOException("Cannot initialize Cluster. Please check your configuration");
        failure.addSuppressed(
                new IOException("Failed to use a provider", new IllegalStateException("the real reason")));

        assertThat(Thrown.of(failure).root().message()).isEqualTo("the real reason");
        assertThat(remedyFor(Thrown.of(failure))).get().asString().contains("hadoop-mapreduce-client-jobclient");
    }

    @ParameterizedTest
    @CsvSource({"s3a, hadoop-aws", "abfs, the file system 'abfs'"})
    void aMissingFileSystemNamesWhatToAdd(String scheme, String remedy) {
        assertThat(remedyFor(Thrown.of(new IOException("No FileSystem for scheme \"" + scheme + "\""))))
                .get()
                .asString()
                .contains(remedy);
    }

    @ParameterizedTest
    @CsvSource({
        "hdfs://embedded/mr/input/*.csv, No file matches @{mr.input}/*.csv",
        "hdfs://nn/user/me/mr-maven/app/join.s-0123456789ab/work/one/part-r-*, No file matches @{mr.work}/one/part-r-*",
        "hdfs://embedded/data/*.csv, Nothing is staged at hdfs://embedded/data."
    })
    void aPatternWithoutAMatchIsExplainedByWhereItIs(String glob, String remedy) {
        assertThat(remedyFor(Thrown.of(new IOException("Input Pattern " + glob + " matches 0 files"))))
                .get()
                .asString()
                .contains(remedy);
    }

    @ParameterizedTest
    @CsvSource({
        "hdfs://embedded/mr/input/left.txt, Add input/left.txt to the scenario",
        "hdfs://nn/user/me/mr-maven/app/join.s-0123456789ab/input/left.txt, Add input/left.txt to the scenario",
        "hdfs://embedded/mr/work/step1, No earlier step wrote @{mr.work}/step1",
        "hdfs://embedded/data/input/left.txt, <to>hdfs://embedded/data/input/left.txt</to>"
    })
    void aMissingPathIsExplainedByWhereItIs(String path, String remedy) {
        assertThat(remedyFor(Thrown.of(new IOException("Input path does not exist: " + path))))
                .get()
                .asString()
                .contains(remedy);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Error: Java heap space",
                "Container [pid=1,containerID=c] is running 9B beyond the 'PHYSICAL' memory limit.",
                "Container [pid=1,containerID=c] is running beyond physical memory limits.",
                "Error: java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.hadoop.mapred.YarnChild.main(YarnChild.java:1)"
            })
    void aContainersMemoryIsNotTheDrivers(String diagnostics) {
        assertThat(remedyFor(Thrown.parse(diagnostics)))
                .get()
                .asString()
                .contains("mapreduce.map.memory.mb")
                .doesNotContain("mr.argLine");
    }

    @Test
    void anApplicationMasterHasItsOwnMemory() {
        String diagnostics = "Application a failed 2 times due to AM Container for b exited with  exitCode: -104\n"
                + "Container [pid=1,containerID=c] is running 9B beyond the 'PHYSICAL' memory limit.";
        assertThat(remedyFor(Thrown.parse(diagnostics)))
                .get()
                .asString()
                .contains("yarn.app.mapreduce.am.resource.mb")
                .doesNotContain("mapreduce.map.memory.mb");
    }

    /** YARN passes on no more than the message of an Error without a cause. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Error: 'java.lang.String acme.Shared.newer(int)'",
                "Error: acme.Shared.newer(I)Ljava/lang/String;",
                "Error: tried to access method acme.Shared.<init>()V from class acme.Mapper"
            })
    void aClashWithHadoopsLibraryIsKnownByItsMessage(String diagnostics, @TempDir Path temp) throws IOException {
        assertThat(withAClash(temp, Optional.empty()).forFailure(Thrown.parse(diagnostics), false))
                .get()
                .asString()
                .startsWith("Hadoop's hadoops wins over the project's own");
    }

    @Test
    void aClashWithAnotherHadoopThanTheProjectsIsNotTheClusters(@TempDir Path temp) throws IOException {
        Thrown clash = Thrown.of(new NoSuchMethodError("'void acme.Shared.older()'"));

        assertThat(withAClash(temp, Optional.of("It runs on another.")).forFailure(clash, false))
                .get()
                .asString()
                .contains("It runs on another.", "-Dmr.hadoopVersion=")
                .doesNotContain("as it would on a cluster");
    }

    @Test
    void aClassOfTheJdkIsInNobodysJar(@TempDir Path temp) throws IOException {
        Thrown missing = Thrown.of(new NoSuchMethodError("'java.lang.Object java.util.List.getFirst()'"));

        assertThat(withAClash(temp, Optional.empty()).forFailure(missing, false))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "acme.Shared, '', true",
        "acme.Shared, acme.Shared, false",
        "acme.RowException, '', false",
        "java.util.NoSuchElementException, java.util.NoSuchElementException, false"
    })
    void aWrappedExceptionIsNoMissingClass(String message, String cause, boolean missing, @TempDir Path temp)
            throws IOException {
        Remedies ofProject = withAClash(temp, Optional.empty());
        Files.createFile(temp.resolve("own/acme/RowException.class"));
        String frame = "\n\tat org.apache.hadoop.mapred.LocalJobRunner$Job.run(LocalJobRunner.java:1)";
        Thrown thrown = Thrown.parse(
                "java.io.IOException: " + message + frame + (cause.isEmpty() ? "" : "\nCaused by: " + cause + frame));

        assertThat(ofProject.forFailure(thrown, false).isPresent()).isEqualTo(missing);
    }

    private static Remedies withAClash(Path temp, Optional<String> substitution) throws IOException {
        for (String library : List.of("own", "hadoops")) {
            Files.createFile(
                    Files.createDirectories(temp.resolve(library + "/acme")).resolve("Shared.class"));
        }
        return new Remedies(List.of(temp.resolve("own")), () -> List.of(temp.resolve("hadoops")), substitution, null);
    }
}
