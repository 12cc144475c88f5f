package io.github.mrmaven.worker.engine;

import static io.github.mrmaven.worker.agent.Patch.At.ENTRY;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.worker.agent.Patch;
import io.github.mrmaven.worker.process.RunContext;
import io.github.mrmaven.worker.task.RunningTask;
import io.github.mrmaven.worker.task.TaskHooks;
import io.github.mrmaven.worker.task.TaskReport;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A folder through which the tasks in the embedded YARN's containers report to the worker. */
public record TaskMailbox(Path folder) {
    static final String PROPERTY = "mr.task.mailbox";
    /** In the place of a job's id: the report of a task that is still running. */
    static final String STUCK = "stuck";

    private static final long POLL_MILLIS = 100;

    /** Runs first in a task's container. */
    @Patch(on = "mapred.YarnChild.main", at = ENTRY, reason = "Sends the task's reports to the worker.")
    public static void connectContainer() {
        TaskMailbox mailbox = new TaskMailbox(Path.of(System.getProperty(PROPERTY)));
        RunContext.current().put(new TaskHooks.Listener(mailbox::post));
        System.setErr(new PrintStream(
                new FileOutputStream(FileDescriptor.err) {
                    @Override
                    public void write(byte[] bytes, int start, int length) throws IOException {
                        super.write(bytes, start, length);
                        RunningTask.noteStderr(bytes, start, length);
                    }
                },
                true,
                UTF_8));
        Thread listener = new Thread(mailbox::answerWhenAsked, "mr-mailbox");
        listener.setDaemon(true);
        listener.start();
    }

    private void answerWhenAsked() {
        while (!Files.exists(question())) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
        RunningTask.snapshotOfAny().ifPresent(stack -> post(new TaskReport(STUCK, "", -1, 0, stack, List.of())));
    }

    private Path question() {
        return folder.resolve("where-are-you");
    }

    private void post(TaskReport report) {
        try {
            Path draft = Files.createTempFile(folder, "draft", null);
            try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(draft))) {
                out.writeObject(report);
            }
            Files.move(
                    draft, folder.resolve(report.jobId() + "-" + System.currentTimeMillis() + "-" + UUID.randomUUID()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Asks the running tasks for their stacks. */
    Optional<Fault> stuckTask() throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Files.createFile(question());
        Thread.sleep(10 * POLL_MILLIS);
        return read(STUCK).stream()
                .flatMap(report -> Stream.ofNullable(report.fault()))
                .findFirst();
    }

    /** A job's reports, oldest first. */
    List<TaskReport> read(String jobId) throws IOException {
        Set<Path> files = new TreeSet<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, jobId + "-*")) {
            found.forEach(files::add);
        }
        List<TaskReport> reports = new ArrayList<>();
        for (Path file : files) {
            try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
                reports.add((TaskReport) in.readObject());
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
        return reports;
    }
}
