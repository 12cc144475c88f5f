package io.github.mrmaven.report;

import io.github.mrmaven.text.Visible;
import java.util.function.Consumer;

/** The build's log. Whatever passes through is made inert first, since much of it is users' data. */
public record Console(Consumer<String> infoLine, Consumer<String> warningLine, Consumer<String> errorLine) {

    public void info(String text) {
        print(text, infoLine);
    }

    public void warn(String text) {
        print(text, warningLine);
    }

    public void error(String text) {
        print(text, errorLine);
    }

    private synchronized void print(String text, Consumer<String> sink) {
        Visible.text(text).lines().forEach(sink);
    }
}
