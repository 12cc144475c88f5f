package io.github.mrmaven.bench;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A running {@code mvn mr:watch}, from its first verdict on. */
final class WatchSession implements Closeable {
    private final Path mapper;
    private final Process maven;
    private final BufferedReader output;
    private int saves;

    WatchSession(Bench bench) throws IOException {
        mapper = bench.folder().resolve("src/main/java/io/github/mrmaven/cases/wordcount/WordMapper.java");
        maven = Bench.process(Bench.maven("mr:watch"), bench.folder()).start();
        output = maven.inputReader(StandardCharsets.UTF_8);
        awaitPass();
    }

    /** Changes the mapper's byte code, and gives the seconds until the verdict. */
    double saveMapper() throws IOException {
        saves++;
        String source = Files.readString(mapper).replaceFirst("private final Text word", "int save" + saves + "; $0");
        long start = System.nanoTime();
        Files.writeString(mapper, source);
        awaitPass();
        return (System.nanoTime() - start) / 1e9;
    }

    private void awaitPass() throws IOException {
        StringBuilder round = new StringBuilder();
        for (String line = output.readLine(); line != null && !line.contains("Watching"); line = output.readLine()) {
            round.append(line).append('\n');
        }
        if (round.indexOf("ran in") < 0 || round.indexOf("1 passed") < 0) {
            throw new IOException("The round did not run and pass:\n" + round);
        }
    }

    @Override
    public void close() throws IOException {
        maven.getOutputStream().close();
        maven.onExit().join();
    }
}
