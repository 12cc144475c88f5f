package io.github.mrmaven.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.mrmaven.explain.FullDisk;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.fork.ModuleJvms;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.report.Console;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The loop of {@code mr:watch}: a round, then a wait for the next save or command. */
public final class Watch {
    private static final long POLL_MILLIS = 50;

    /** An editor or Git saves in several steps. */
    private static final long SETTLE_MILLIS = 25;

    /** In a large tree, looking for saves takes at most this share of the time. */
    private static final int POLL_SHARE = 10;

    private static final String QUIT = "q";

    private final List<ModuleRounds> modules;
    private final Snapshots poms;
    private final Map<Path, String> loadedPoms;
    private final Console console;
    private final BlockingQueue<String> commands = new LinkedBlockingQueue<>();
    private Map<Path, String> seenPoms;
    private boolean passed;

    /** The modules come in the order of their build. The {@code poms} are the files that Maven reads only as it starts. */
    public Watch(List<? extends WatchedModule> modules, Collection<Path> poms, Console console) {
        this.modules = modules.stream().map(ModuleRounds::new).toList();
        this.poms = new Snapshots(() -> poms);
        this.console = console;
        loadedPoms = this.poms.take();
        seenPoms = loadedPoms;
    }

    /** Returns when told to quit, and throws then if the last round was not green. */
    public void run(InputStream input) throws IOException, InterruptedException {
        rounds();
        // Not earlier: on Windows, a thread that waits on standard input holds up the loading of DLLs.
        listen(input);
        for (String command = await(); !QUIT.equals(command); command = await()) {
            if (command == null || obey(command)) {
                rounds();
            }
        }
        if (!passed) {
            throw new UserError("The last round did not pass.");
        }
    }

    private void listen(InputStream input) {
        Thread reader = new Thread(
                () -> {
                    try {
                        new BufferedReader(new InputStreamReader(input, UTF_8))
                                .lines()
                                .forEach(line -> commands.add(line.strip().toLowerCase(Locale.ROOT)));
                    } finally {
                        commands.add(QUIT);
                    }
                },
                "mr-commands");
        reader.setDaemon(true);
        reader.start();
    }

    /** The next command, or null after a save. */
    private @Nullable String await() throws InterruptedException {
        console.info("Watching. Save a file, or type a (accept the outputs), Enter (rerun all) or q (quit).");
        long pause = 0;
        while (true) {
            String command = commands.poll(pause, TimeUnit.MILLISECONDS);
            if (command != null) {
                return command;
            }
            long start = System.nanoTime();
            Map<Path, String> saves = saves();
            pause = Math.max(POLL_MILLIS, POLL_SHARE * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
            if (!saves.isEmpty()) {
                Thread.sleep(SETTLE_MILLIS);
                if (saves.equals(saves())) {
                    announce(saves.keySet());
                    return null;
                }
                pause = 0;
            }
        }
    }

    private Map<Path, String> saves() {
        Map<Path, String> saves = new TreeMap<>();
        Map<Path, String> pomsNow = poms.take();
        Snapshots.changes(seenPoms, pomsNow).forEach(pom -> saves.put(pom, pomsNow.getOrDefault(pom, "")));
        for (ModuleRounds module : modules) {
            saves.putAll(module.code.saves());
            saves.putAll(module.data.saves());
        }
        return saves;
    }

    private boolean codeWasSaved() {
        return modules.stream().anyMatch(module -> !module.code.saves().isEmpty());
    }

    private void announce(Set<Path> saved) {
        console.info(" \nChanged: " + FileTree.name(saved.iterator().next())
                + (saved.size() > 1 ? " and " + (saved.size() - 1) + " more" : ""));
    }

    /** True if a round has to follow. */
    private boolean obey(String command) {
        if (command.isEmpty()) {
            modules.forEach(ModuleRounds::forgetResults);
            modules.forEach(module -> module.code.invalidate());
            return true;
        }
        if (!command.equals("a")) {
            console.warn("There is no command '" + Words.abbreviate(command, 40) + "'.");
            return false;
        }
        boolean any = false;
        for (ModuleRounds module : modules) {
            any |= attempt(module, module::accept).orElse(true);
        }
        if (!any) {
            console.warn("The last round has no outputs to accept.");
        }
        return any;
    }

    private void rounds() throws InterruptedException {
        boolean secondRun = false;
        while (true) {
            try {
                passed = round(secondRun);
                if (secondRun || modules.stream().noneMatch(ModuleRounds::isDoubtful)) {
                    return;
                }
                console.info(
                        "Something else wrote to the classes or to a named file during the run. Running once more.");
                modules.stream().filter(ModuleRounds::isDoubtful).forEach(ModuleRounds::forgetResults);
                secondRun = true;
            } catch (ModuleRounds.Superseded newerSave) {
                console.info("The sources have changed since this run began. Starting again.");
                secondRun = false;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    private boolean round(boolean secondRun) {
        modules.forEach(ModuleRounds::begin);
        seenPoms = poms.take();
        if (!seenPoms.equals(loadedPoms)) {
            console.error(Snapshots.changes(loadedPoms, seenPoms).iterator().next()
                    + " has changed, and Maven reads it only as it starts. Type q, and restart mvn mr:watch.");

            return false;
        }
        for (ModuleRounds module : modules) {
            if (attempt(module, () -> build(module.code, secondRun)).isEmpty()) {
                return false;
            }
        }
        List<Boolean> verdicts = new ArrayList<>();
        for (ModuleRounds module : modules) {
            attempt(module, () -> module.judge(this::codeWasSaved))
                    .orElse(Optional.of(false))
                    .ifPresent(verdicts::add);
        }
        if (verdicts.isEmpty()) {
            console.error("There is no scenario to run. mr:init adds a job and its first scenario.");
        }
        return !verdicts.isEmpty() && !verdicts.contains(false);
    }

    /** A second run takes an IDE's classes as they are: building again would only set its compiler off again. */
    private boolean build(ModuleCode code, boolean secondRun) throws IOException {
        if (!code.needsBuild() && (secondRun || !code.isDisturbed())) {
            return false;
        }
        modules.stream()
                .filter(other -> other.code.module.dependsOn(code.module))
                .forEach(other -> other.code.invalidate());
        code.build(console);
        return true;
    }

    private interface Work<T> {
        T get() throws IOException, InterruptedException;
    }

    /** Empty if the work failed, which it prints. Other builds of the module get their turn in between. */
    private <T> Optional<T> attempt(ModuleRounds module, Work<T> work) {
        Workspace workspace = module.code.module.workspace();
        try {
            FileChannel lock = ModuleJvms.lock(workspace.engine(), console::info);
            try (lock) {
                return Optional.of(work.get());
            }
        } catch (UserError e) {
            console.error(String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            console.error(UserError.of(e).getMessage() + FullDisk.note(workspace.target()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }
}
