package io.github.mrmaven.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.mrmaven.fork.AgentJar;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaticStateTest {
    static final class Constants {
        static final String NAME = "x";
        static final Pattern WORD = Pattern.compile(NAME);
    }

    static final class ReusedBuffer {
        static final StringBuilder BUFFER = new StringBuilder();
    }

    static final class Counter {
        static int count;
    }

    enum Plain {
        ONE
    }

    enum WithBuffer {
        ONE;
        final StringBuilder buffer = new StringBuilder();
    }

    private static boolean isAbsentFrom(Class<?> type, Path folder) throws IOException {
        try (InputStream classFile =
                type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            Files.copy(classFile, folder.resolve("Only.class"), StandardCopyOption.REPLACE_EXISTING);
        }
        return StaticState.isAbsentFrom(folder);
    }

    @Test
    void onlyConstantsLetTasksOverlap(@TempDir Path folder) throws IOException {
        assertThat(isAbsentFrom(Constants.class, folder)).isTrue();
        assertThat(isAbsentFrom(ReusedBuffer.class, folder)).isFalse();
        assertThat(isAbsentFrom(Plain.class, folder)).isTrue();
        assertThat(isAbsentFrom(WithBuffer.class, folder)).isFalse();
        assertThat(isAbsentFrom(Counter.class, folder)).isFalse();
    }

    @Test
    void aProvidedJarIsReadToo() throws IOException {
        assertThat(StaticState.isAbsentFrom(AgentJar.origin(org.jspecify.annotations.NullMarked.class)))
                .isTrue();
        assertThat(StaticState.isAbsentFrom(AgentJar.origin(com.google.gson.Gson.class)))
                .isFalse();
    }
}
