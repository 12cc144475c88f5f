package io.github.mrmaven.worker.engine;

import static io.github.mrmaven.worker.engine.PathList.isAtOrBelow;
import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.protocol.LocalPath;
import io.github.mrmaven.protocol.Location;
import io.github.mrmaven.text.Platform;
import io.github.mrmaven.worker.process.Lifeline;
import io.github.mrmaven.worker.process.LocalFiles;
import io.github.mrmaven.worker.process.RunContext;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * The local paths that a scenario declares. Hadoop's file API finds them in a folder of the worker's own, which is
 * filled from their twins in HDFS. A relative path is in the working directory, and is filled when it is first needed:
 * until then it may as well be meant for HDFS.
 */
public final class LocalPaths {
    /** The worker's folder of that name holds the files. */
    public static final String FOLDER = "local";
    /** The system property with the worker's own folder, in a container. */
    static final String PROPERTY = "mr.local.home";

    private static final String LIST = "declared";
    private static final String FILLED = "filled";

    private final Path folder;
    /** The twin in HDFS of each path, which is named as {@link LocalPath#stored} would. */
    private final Map<String, String> twins = new TreeMap<>();

    /** Real paths that the driver has deleted or moved, for which our own stand since. */
    private final PathList takenOver;
    /** Real paths that Hadoop has created in this run. */
    private final PathList created;

    private final Path home;
    private final String storedHome;
    private final boolean mayFill;
    private volatile boolean filled;

    private LocalPaths(Path home, boolean mayFill) throws IOException {
        this.home = home;
        storedHome = stored(home.toFile());
        folder = home.resolve(FOLDER);
        this.mayFill = mayFill;
        takenOver = new PathList(folder.resolve("taken-over"));
        created = new PathList(folder.resolve("created"));
    }

    /** Takes a scenario's HDFS paths. One below the home folder may have been declared as relative, and so be local too. */
    public static LocalPaths declare(Collection<String> paths, String hdfsHome) throws IOException {
        LocalPaths local = new LocalPaths(Lifeline.home(), true);
        String working = stored(local.home.resolve(Launch.WORKING_FOLDER).toFile());
        for (String path : new TreeSet<>(paths)) {
            String own = path.startsWith(hdfsHome + "/") ? working + path.substring(hdfsHome.length()) : path;
            if (LocalPath.isStored(own) && local.twins.keySet().stream().noneMatch(known -> isAtOrBelow(own, known))) {
                local.twins.put(own, path);
            }
        }
        Files.write(Lifeline.scratch().resolve(LIST), local.twins.keySet());
        if (paths.stream().anyMatch(LocalPath::isStored)) {
            local.fill();
        }
        return RunContext.current().put(local);
    }

    /** A container reads what the worker has declared. Outside a run there are none. */
    static @Nullable LocalPaths current() {
        String home = System.getProperty(PROPERTY);
        return home == null
                ? RunContext.current().find(LocalPaths.class)
                : RunContext.current().obtain(LocalPaths.class, () -> {
                    try {
                        LocalPaths local = new LocalPaths(Path.of(home), false);
                        Files.readAllLines(Path.of(home, Launch.SCRATCH_FOLDER, LIST))
                                .forEach(path -> local.twins.put(path, path));
                        return local;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private static String stored(File file) {
        return LocalPath.stored("file:" + Platform.slashes(file.getPath())).orElse("");
    }

    /** Where the file really is. */
    File find(File named) {
        if (twins.isEmpty() && takenOver.isEmpty() && named.getPath().indexOf(':') < 0) {
            return named;
        }
        String path = stored(named);
        String checked = path.replaceFirst("/\\.([^/]+)\\.crc$", "/$1");
        if (isAtOrBelow(path, storedHome)) {
            fillIfNeededFor(path, checked);
            return named;
        }
        if (!isOwn(named, checked)) {
            return named;
        }
        File parent = named.getParentFile();
        boolean parentIsTakenOver = parent != null && takenOver.covers(stored(parent));
        if (!parentIsTakenOver && (twins.containsKey(path) || (parent != null && parent.exists()))) {
            // Hadoop leaves out a parent that is there in reality.
            requireNonNull(inFolder(path).getParent()).toFile().mkdirs();
        }
        return inFolder(path).toFile();
    }

    private void fillIfNeededFor(String path, String checked) {
        if (mayFill
                && !filled
                && isAtOrBelow(path, stored(home.resolve(Launch.WORKING_FOLDER).toFile()))
                && twins.keySet().stream()
                        .anyMatch(declared -> isAtOrBelow(checked, declared) || isAtOrBelow(declared, path))) {
            fill();
        }
    }

    private boolean isOwn(File named, String path) {
        // Only Windows has drives.
        return (!Platform.WINDOWS && !path.isEmpty() && !isAtOrBelow(path, LocalPath.ROOT + "_"))
                || takenOver.covers(path)
                || twins.keySet().stream()
                        .anyMatch(declared -> isAtOrBelow(path, declared) || sharesMissingFolder(named, declared));
    }

    /** Hadoop would create the missing parents of a declared path, and drivers keep their scratch folders in them. */
    private static boolean sharesMissingFolder(File named, String declared) {
        return Stream.iterate(named, Objects::nonNull, File::getParentFile)
                .filter(ancestor -> isAtOrBelow(declared, stored(ancestor)))
                .findFirst()
                .filter(shared -> !shared.exists())
                .isPresent();
    }

    /**
     * Before deleting or moving: a real folder would take the real files of the declared paths in it along. From now on
     * a folder of our own stands for it.
     */
    void takeOver(File folderOrFile) throws IOException {
        if (isAboveDeclared(stored(folderOrFile))) {
            Files.createDirectories(inFolder(stored(folderOrFile)));
            takenOver.add(stored(folderOrFile));
        }
    }

    /** Takes the file as {@link #find} gives it. */
    void beforeCreating(File file) throws IOException {
        if (!isAtOrBelow(stored(file), storedHome) && !file.exists()) {
            created.add(stored(file));
        }
    }

    /** Takes both as the driver names them. */
    void beforeMove(File from, File to) throws IOException {
        String source = stored(from);
        // A driver may write a file again with java.io after each move.
        boolean real = find(from).equals(from)
                || (takenOver.contains(source) && !find(from).exists());
        if (real && !isAtOrBelow(source, storedHome) && !isAboveDeclared(source) && from.exists()) {
            keepRealSource(from, stored(find(to)));
        }
        takeOver(find(from));
        takeOver(find(to));
    }

    /** The worker's folders are emptied, so only what this run has created may really be moved there. */
    private void keepRealSource(File from, String destination) throws IOException {
        String source = stored(from);
        created.refresh();
        boolean precious = !created.covers(source);
        boolean hidden = isAboveDeclared(destination) && isAtOrBelow(source, destination);
        if (hidden || (precious && (isAtOrBelow(destination, storedHome) || isAboveDeclared(destination)))) {
            Files.createDirectories(requireNonNull(inFolder(source).getParent()));
            LocalFiles.copy(from.toPath(), inFolder(source));
            takenOver.add(source);
            if (!precious) {
                LocalFiles.delete(from.toPath());
            }
        } else if (precious && created.covers(destination)) {
            created.clear();
        }
    }

    private boolean isAboveDeclared(String path) {
        return !isAtOrBelow(path, storedHome)
                && twins.keySet().stream().anyMatch(declared -> isAtOrBelow(declared, path));
    }

    private Path inFolder(String path) {
        String own = storedHome + "/";
        return path.startsWith(own)
                ? home.resolve(path.substring(own.length()))
                : folder.resolve(path.substring(LocalPath.ROOT.length()));
    }

    /** The worker of an earlier step may have done it. */
    private synchronized void fill() {
        try (FileSystem hdfs = Files.exists(folder.resolve(FILLED)) ? null : hdfs()) {
            for (Map.Entry<String, String> twin : twins.entrySet()) {
                org.apache.hadoop.fs.Path stored = new org.apache.hadoop.fs.Path(null, null, twin.getValue());
                if (hdfs != null && hdfs.exists(stored) && !Files.exists(inFolder(twin.getKey()))) {
                    Files.createDirectories(
                            requireNonNull(inFolder(twin.getKey()).getParent()));
                    FileUtil.copy(hdfs, stored, inFolder(twin.getKey()).toFile(), false, hdfs.getConf());
                }
            }
            Files.createDirectories(folder.resolve("_"));
            Files.createDirectories(folder.resolve(FILLED));
            filled = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static FileSystem hdfs() throws IOException {
        return FileSystem.newInstance(URI.create(Location.EMBEDDED_FILE_SYSTEM), new Configuration());
    }

    /** True for a job's local output folder that has content and is in none of the outputs. */
    public boolean isUncovered(String folder, List<String> outputs) {
        File named = new File(new org.apache.hadoop.fs.Path(folder).toUri().getPath());
        return hasUncoveredFile(find(named), stored(named), outputs);
    }

    private boolean hasUncoveredFile(File found, String path, List<String> outputs) {
        boolean covered = twins.entrySet().stream()
                .filter(twin -> isAtOrBelow(path, twin.getKey()))
                .map(twin -> twin.getValue() + path.substring(twin.getKey().length()))
                .anyMatch(twin -> outputs.stream().anyMatch(output -> isAtOrBelow(twin, output)));
        if (covered) {
            return false;
        }
        File[] parts = found.listFiles(file -> !file.getName().matches("(?s)[._].*"));
        return parts == null
                ? found.length() > 0
                : Stream.of(parts).anyMatch(part -> hasUncoveredFile(part, path + "/" + part.getName(), outputs));
    }

    /** Copies the outputs that were written locally to their twins, where fetch finds them. Parents go first. */
    public void save(List<String> outputs, FileSystem hdfs) throws IOException {
        for (Map.Entry<String, String> twin : twins.entrySet()) {
            for (String output : outputs.stream()
                    .filter(path -> isAtOrBelow(path, twin.getValue()))
                    .sorted()
                    .toList()) {
                Path written = inFolder(
                        twin.getKey() + output.substring(twin.getValue().length()));
                org.apache.hadoop.fs.Path stored = new org.apache.hadoop.fs.Path(null, null, output);
                if (Files.exists(written) && !hdfs.exists(stored)) {
                    try (Stream<Path> files = Files.walk(written)) {
                        for (Path checksum : files.filter(file ->
                                        String.valueOf(file.getFileName()).matches("(?s)\\..+\\.crc"))
                                .toList()) {
                            Files.delete(checksum);
                        }
                    }
                    FileUtil.copy(written.toFile(), hdfs, stored, false, hdfs.getConf());
                }
            }
        }
    }
}
