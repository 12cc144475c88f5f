package io.github.mrmaven.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.protocol.Thrown;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemediesTest {
    private final Remedies remedies = new Remedies(List.of(), List::of, Optional.empty(), null);

    @Test
    void aClusterThatCannotBeInitialisedShowsItsReasonAndTheArtifact() {
        IOException failure = new IOException("Cannot initialize Cluster. Please check your configuration");
        failure.addSuppressed(
                new IOException("Failed to use a provider", new IllegalStateException("the real reason")));

        assertThat(Thrown.of(failure).root().message()).isEqualTo("the real reason");
        assertThat(remedies.forFailure(Thrown.of(failure)))
                .get()
                .asString()
                .contains("hadoop-mapreduce-client-jobclient");
    }

    @ParameterizedTest
    @CsvSource({"s3a, hadoop-aws", "abfs, the file system 'abfs'"})
    void aMissingFileSystemNamesWhatToAdd(String scheme, String remedy) {
        assertThat(remedies.forFailure(Thrown.of(new IOException("No FileSystem for scheme \"" + scheme + "\""))))
                .get()
                .asString()
                .contains(remedy);
    }
}
