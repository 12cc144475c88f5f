package io.github.mrmaven.watch;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.plan.Planner;
import io.github.mrmaven.plan.Workspace;
import io.github.mrmaven.state.NamedFiles;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Watches what one module's scenarios are given: their folders, their data, and the local files that they name. */
final class ModuleData {
    private static final class Watched {
        final Snapshots snapshots;
        Map<Path, String> seen;

        Watched(Snapshots snapshots) {
            this.snapshots = snapshots;
            seen = snapshots.take();
        }

        void markSeen(Collection<Path> files, Map<Path, String> now) {
            files.forEach(file -> seen.compute(file, (unusedFile, unusedContent) -> now.get(file)));
        }
    }

    private final Workspace workspace;
    private final Streaks changedByRuns = new Streaks();
    private final Map<Path, Watched> folders = new HashMap<>();
    private final Watched named;

    /** Asked at every look, for a path may come to exist, and a glob to pick more. */
    private Supplier<Set<Path>> namedPlaces = Set::of;

    /** The named files that changed during the last runs, which those took for their output. */
    private final Set<Path> written = new HashSet<>();

    ModuleData(Workspace workspace) {
        this.workspace = workspace;
        named = new Watched(new Snapshots(this::listNamed));
        follow(List.of(), Set::of);
    }

    /** Adds the data to the scenarios' own folders. A folder that is used no longer may only be gone for a while. */
    void follow(List<Path> data, Supplier<Set<Path>> namedPlaces) {
        Path root = Planner.scenariosRoot(workspace.project());
        Stream<Path> others = data.stream()
                .filter(folder -> !folder.startsWith(root)
                        || FileNames.relative(root, folder).matches("(?s)(?:.*/)?\\..*"));
        Stream.concat(Stream.of(root), others).forEach(folder -> folders.computeIfAbsent(folder, ModuleData::watch));
        this.namedPlaces = namedPlaces;
        named.seen = named.snapshots.take();
    }

    /** Trouble in a scenario that is not selected stops no round, so it must hide no save. */
    private static Watched watch(Path folder) {
        return new Watched(new Snapshots(() -> FileTree.survey(folder, FileTree::isNotLitter)));
    }

    /** These count as they do for staleness. */
    private Set<Path> listNamed() throws IOException {
        Set<Path> files = new HashSet<>();
        for (Path root : namedPlaces.get()) {
            files.addAll(new NamedFiles(workspace).list(root));
        }
        return files;
    }

    /** Also true for a file that holds what it held before: it may have held something else in between. */
    boolean hasNamedFileWrittenSince(Instant time) throws IOException {
        return listNamed().stream().anyMatch(file -> file.toFile().lastModified() >= time.toEpochMilli());
    }

    private List<Watched> places() {
        return Stream.concat(folders.values().stream(), Stream.of(named)).toList();
    }

    void markSeen() {
        places().forEach(place -> place.seen = place.snapshots.take());
    }

    /** The saves since they were last marked as seen, each with what the file holds now. */
    Map<Path, String> saves() {
        return saves(places());
    }

    private Map<Path, String> saves(List<Watched> places) {
        Map<Path, String> saves = new HashMap<>();
        for (Watched place : places) {
            Map<Path, String> now = place.snapshots.take();
            Snapshots.changes(place.seen, now).forEach(file -> saves.put(file, now.getOrDefault(file, "")));
        }

        // A build writes these, whoever names them.
        saves.keySet().removeIf(file -> file.startsWith(workspace.target()));
        return saves;
    }

    /** True if the user has saved a file that the stored results take for output, and so don't depend on. */
    boolean hasSavedOutput() {
        return !Collections.disjoint(saves().keySet(), written);
    }

    /**
     * Counts as seen the named files that changed while the drivers ran, which are given by their {@link
     * NamedFiles#name}. True if one of them was there before and is new among them: the user may have saved it, which
     * only a second run can tell.
     */
    boolean noteWritten(Set<String> names) {
        Set<Path> earlier = Set.copyOf(written);
        Map<Path, String> now = named.snapshots.take();
        NamedFiles files = new NamedFiles(workspace);
        written.clear();
        for (Path root : namedPlaces.get()) {
            Stream.concat(named.seen.keySet().stream(), now.keySet().stream())
                    .filter(file -> file.startsWith(root) && NamedFiles.isAmong(names, root, files.name(root, file)))
                    .forEach(written::add);
        }
        boolean suspect = written.stream()
                .anyMatch(file -> named.seen.containsKey(file)
                        && !earlier.contains(file)
                        && !Objects.equals(named.seen.get(file), now.get(file)));
        named.markSeen(written, now);
        markSeenIn(folders.values(), written);
        return suspect;
    }

    private static void markSeenIn(Collection<Watched> places, Collection<Path> files) {
        if (!files.isEmpty()) {
            places.forEach(place -> place.markSeen(files, place.snapshots.take()));
        }
    }

    /** To be called after a run and {@link #noteWritten}. Each such run would be stale, and start the next. */
    void refuseRewrittenInput() {
        List<Path> rewritten = changedByRuns.note(saves(List.of(named)).keySet());
        markSeenIn(places(), rewritten);
        if (!rewritten.isEmpty()) {
            throw new UserError(
                    workspace.show(rewritten.get(0))
                            + " counts as input but changes during every run, so mvn verify finds each result stale. Have the drivers write below target/. If you saved it yourself, press Enter.");
        }
    }
}
