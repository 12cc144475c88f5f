package io.github.mrmaven.plan;

import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.text.SlashPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Works out which local files go where in HDFS for one scenario. */
final class InputPlan {
    final Path root;
    private final String rootName;
    private final Consumer<String> problems;
    private final SortedMap<String, Scenario.InputFile> files = new TreeMap<>();
    private final Set<String> folders = new TreeSet<>();

    /** Plans for {@code root}: an {@code input/} folder that may be absent, or whatever {@code mr.input} names. */
    InputPlan(Path root, String rootName, Consumer<String> problems) {
        this.root = root;
        this.rootName = rootName;
        this.problems = problems;
    }

    void add(JobSpec.Input input, String destination) throws IOException {
        boolean single = Files.isRegularFile(root);
        Path source = single && input.from().equals(FileTree.name(root)) ? root : FileNames.resolve(root, input.from());
        if (!input.from().isEmpty() && !Files.exists(source)) {
            problems.accept("<from> names " + rootName + "/" + input.from()
                    + ", which does not exist. Add it, or correct the name.");
            return;
        }
        String above = FileNames.relative(root, source);
        if (Files.isRegularFile(source)) {
            addFile(
                    source,
                    above,
                    input.from().isEmpty() ? SlashPaths.resolve(destination, FileTree.name(source)) : destination,
                    input);
            return;
        }
        folders.add(destination);
        for (Path entry : FileTree.descendants(source, FileTree::isNotLitter)) {
            String below = FileNames.relative(source, entry);
            String relative = above.isEmpty() ? below : above + "/" + below;
            String target = SlashPaths.resolve(destination, below);
            if (Files.isRegularFile(entry)) {
                addFile(entry, relative, target, input);
            } else if (Files.isDirectory(entry)) {
                folders.add(requireNoColon(name(relative), target));
            } else {
                problems.accept(name(relative) + " is no regular file. Remove it.");
            }
        }
    }

    /** The {@code relative} path is below the root, and empty for the root itself. */
    private void addFile(Path source, String relative, String destination, JobSpec.Input input) {
        String name = name(relative);
        Scenario.InputFile file = new Scenario.InputFile(
                source,
                name,
                relative.isEmpty() ? FileTree.name(root) : relative,
                input.from(),
                requireNoColon(name, destination),
                input.conversion());
        Scenario.InputFile other = files.put(destination, file);
        if (other != null) {
            problems.accept(other.name() + " and " + file.name() + " would both be staged as " + destination
                    + ". Give each <input> its own <from> and <to>.");
        }
    }

    private String requireNoColon(String name, String destination) {
        if (destination.contains(":") && name.contains(":")) {
            problems.accept(name + " has a colon in its name, which HDFS forbids. Rename it.");
        }
        return destination;
    }

    private String name(String relative) {
        return relative.isEmpty() ? rootName : rootName + "/" + relative;
    }

    List<Scenario.InputFile> files() {
        return List.copyOf(files.values());
    }

    /** The staged folders, and those of {@code always} that no file takes the place of. */
    List<String> folders(List<String> always) {
        always.stream().filter(folder -> !files.containsKey(folder)).forEach(folders::add);
        for (String path : Stream.concat(folders.stream().map(folder -> folder + "/."), files.keySet().stream())
                .toList()) {
            for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
                String parent = path.substring(0, end);
                if (files.containsKey(parent)) {
                    problems.accept(
                            parent
                                    + " would be both a file and a folder. The <to> of a file is its full path, name included.");
                }
            }
        }
        return List.copyOf(folders);
    }
}
