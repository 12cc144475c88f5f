package io.github.mrmaven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code mvn mr:watch}, which a test drives as a user would. */
final class Watching implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String LOG = "watch.log";
    private static final Pattern END_OF_ROUND = Pattern.compile("Watching.*\n");

    final Process maven;
    private final Project project;
    private int read;

    Watching(Project project, String... arguments) throws IOException {
        this.project = project;
        maven = project.start(LOG, arguments);
    }

    /** What it printed since the last call, once it waits again. */
    String round() throws Exception {
        return upTo(END_OF_ROUND);
    }

    String upTo(Pattern end) throws Exception {
        Project.await(
                "it prints " + end,
                PATIENCE,
                () -> !maven.isAlive() || end.matcher(project.read(LOG)).find(read));
        String log = project.read(LOG);
        Matcher found = end.matcher(log);
        assertThat(found.find(read)).as(log).isTrue();
        String text = log.substring(read, found.end());
        read = found.end();
        return text;
    }

    /** Types a line, and gives what comes of it. */
    String type(String line) throws Exception {
        send(line);
        return round();
    }

    private void send(String line) throws IOException {
        maven.getOutputStream().write((line + "\n").getBytes(UTF_8));
        maven.getOutputStream().flush();
    }

    /** No round has begun since the last one, though it has had many looks at the files. */
    void assertQuiet() throws Exception {
        Thread.sleep(1000);
        assertThat(type("x")).contains("no command 'x'").hasLineCount(2);
    }

    Project.Outcome quit() throws Exception {
        List<ProcessHandle> forks = maven.descendants().toList();
        send("q");
        Project.Outcome outcome = project.finish(maven, LOG);
        assertThat(forks).isNotEmpty().noneMatch(Project::isRunning);
        return outcome;
    }

    @Override
    public void close() {
        maven.destroyForcibly();
    }
}
