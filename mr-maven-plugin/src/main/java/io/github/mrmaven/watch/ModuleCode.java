package io.github.mrmaven.watch;

import io.github.mrmaven.files.Digest;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.files.GeneratedJava;
import io.github.mrmaven.report.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps one module's classes up with its sources. Only sources set off a build, so an IDE's compiler can cause no loop. */
final class ModuleCode {
    /** What Emacs, Vim, JetBrains' IDEs and browsers put beside a file. Hidden files are left out already. */
    private static final Pattern TEMPORARY =
            Pattern.compile("(?s).*(?:~|___jb_(?:tmp|old|bak)___|\\.(?:tmp|sw[a-px]|crswap|bak))|#.*#|4913");

    final WatchedModule module;
    private final Streaks changedByBuilds = new Streaks();
    private final Snapshots sources;
    private final Snapshots classes;
    private final Set<Path> libraries = new HashSet<>();
    private final Set<Path> earlier = new HashSet<>();
    private Map<Path, String> builtFrom = Map.of();
    private Map<Path, String> built = Map.of();
    private boolean current;

    ModuleCode(WatchedModule module) {
        this.module = module;
        sources = new Snapshots(() -> Stream.concat(module.sources().stream(), libraries.stream())
                .filter(file -> !TEMPORARY.matcher(FileTree.name(file)).matches())
                .toList());
        classes = new Snapshots(() -> {
            List<Path> files = new ArrayList<>();
            for (Path folder : module.classFolders()) {
                files.addAll(FileTree.files(folder, FileTree::isNotToolsOwn));
            }
            return files;
        });
    }

    /** Also watches these jars, which may be installed again or replaced. */
    void follow(List<Path> jars) {
        if (libraries.addAll(jars)) {
            Map<Path, String> all = new HashMap<>(builtFrom);
            sources.take().forEach((file, content) -> {
                if (jars.contains(file)) {
                    all.putIfAbsent(file, content);
                }
            });
            builtFrom = all;
        }
    }

    /** The saves since the last build began, each with what the file holds now. */
    Map<Path, String> saves() {
        Map<Path, String> now = sources.take();
        return Snapshots.changes(builtFrom, now).stream()
                .collect(Collectors.toMap(file -> file, file -> now.getOrDefault(file, "")));
    }

    /** True if something else has written to the classes since the last build. */
    boolean isDisturbed() {
        return !classes.take().equals(built);
    }

    void invalidate() {
        current = false;
    }

    boolean needsBuild() {
        return !current;
    }

    void build(Console console) throws IOException {
        earlier.addAll(Snapshots.files(builtFrom));
        builtFrom = sources.take();
        current = false;
        try {
            module.build(earlier);
        } finally {
            overlookGeneratedFiles(console);
        }
        earlier.clear();
        built = classes.take();
        current = true;
    }

    /** A source that changes during build after build has a plugin's time stamp in it. */
    private void overlookGeneratedFiles(Console console) throws IOException {
        Map<Path, String> now = sources.take();
        for (Path file : changedByBuilds.note(Snapshots.changes(builtFrom, now))) {
            if (!isHandWrittenJava(file)) {
                console.info(
                        module.workspace().show(file)
                                + " changes during every build, so it is taken for generated. If you saved it just now, press Enter.");
                builtFrom.compute(file, (unusedFile, unusedContent) -> now.get(file));
            }
        }
    }

    /** An editor's auto-save may hit several builds in a row too. */
    private static boolean isHandWrittenJava(Path file) throws IOException {
        return file.toString().endsWith(".java") && !GeneratedJava.saysSo(file);
    }

    /** Counts the saves so far as seen, for a round may end before this module's turn. */
    void markSeen() {
        if (!saves().isEmpty()) {
            earlier.addAll(Snapshots.files(builtFrom));
            builtFrom = sources.take();
            current = false;
        }
    }

    /** Changes with all that a run depends on of this module's code, given the class files that it read. */
    String footprint(Set<Path> usedClassFiles) {
        Digest digest = new Digest();
        new TreeMap<>(built)
                .forEach((file, content) -> digest.add(file.toString())
                        .add(!file.toString().endsWith(".class") || usedClassFiles.contains(file) ? content : ""));
        new TreeMap<>(builtFrom)
                .forEach((file, content) -> digest.add(file.toString().endsWith(".java") ? "" : file + content));
        return digest.hex();
    }
}
