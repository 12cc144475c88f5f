package io.github.mrmaven.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.InvalidClassException;
import java.net.ServerSocket;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    @Test
    void onlyAPeerWithTheSecretIsHeardAndOnlyInTheProtocolsClasses() throws Exception {
        try (ServerSocket server = Connection.listen()) {
            FutureTask<Connection> accepted =
                    new FutureTask<>(() -> Connection.accept(server, Connection.proofOf("secret")));
            new Thread(accepted).start();

            assertThatThrownBy(() -> Connection.open(server.getLocalPort(), "guess!"))
                    .isInstanceOf(IOException.class);
            assertThatThrownBy(() -> Connection.open(server.getLocalPort(), Connection.proofOf("secret")))
                    .isInstanceOf(IOException.class);

            try (Connection maven = Connection.open(server.getLocalPort(), "secret");
                    Connection worker = accepted.get()) {
                maven.send(new Request.Progress("hello"));
                assertThat(worker.receive(0)).isEqualTo(new Request.Progress("hello"));
                maven.send(new File("foreign"));
                assertThatThrownBy(() -> worker.receive(0)).isInstanceOf(InvalidClassException.class);
            }
        }
    }
}
