package io.github.mrmaven.worker.process;

import java.util.function.Consumer;

/** Lets any part of a worker put a line on Maven's console. */
public final class Notices {
    private static volatile Consumer<String> console = text -> {};

    private Notices() {}

    public static void sendTo(Consumer<String> maven) {
        console = maven;
    }

    public static void print(String text) {
        console.accept(text);
    }
}
