package io.github.mrmaven.worker.storage;

import io.github.mrmaven.protocol.Request;
import io.github.mrmaven.protocol.RunResult;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** On a cluster, the jobs' paths that outlast the run. Nothing says that they are ours to remove. */
public final class OutsidePaths {
    private final Set<Path> read = new ConcurrentSkipListSet<>();
    private final Set<Path> written = new ConcurrentSkipListSet<>();

    public void note(Job job) {
        Stream.ofNullable(FileOutputFormat.getOutputPath(job)).forEach(written::add);
        Stream.of(FileInputFormat.getInputPaths(job)).forEach(read::add);
        Stream.of(job.getConfiguration().getTrimmedStrings(MultipleInputs.DIR_FORMATS))
                .filter(mapping -> mapping.indexOf(';') > 0)
                .forEach(mapping -> read.add(new Path(mapping.substring(0, mapping.indexOf(';')))));
    }

    /** Once the declared paths have been vacated. */
    public RunResult addWarning(RunResult result, Request.Run request, Storage storage) {
        for (Path path : written) {
            if (isLeft(path, storage)) {
                return result.withWarning("A job wrote to " + Storage.plain(path)
                        + ", which stays on the cluster for the next run to find. Remove it, and have the driver delete"
                        + " it when it is done, or give it a path below @{mr.work}.");
            }
        }
        for (Path path : read) {
            if (!isNamed(path, request) && isLeft(path, storage)) {
                return result.withWarning("A job read " + Storage.plain(path)
                        + ", which is not the scenario's, and may be left from an earlier run. If so, remove it."
                        + " If it is meant, name it in an <arg> or in the job's <properties>.");
            }
        }
        return result;
    }

    private static boolean isLeft(Path path, Storage storage) {
        Path qualified = storage.fs().makeQualified(Path.getPathWithoutSchemeAndAuthority(path));
        boolean onThisFileSystem = Optional.ofNullable(path.toUri().getScheme())
                .map(qualified.toUri().getScheme()::equals)
                .orElse(true);
        try {
            return onThisFileSystem
                    && storage.isFixed(Storage.plain(qualified))
                    && Objects.requireNonNullElse(storage.fs().globStatus(qualified), new FileStatus[0]).length > 0;
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Itself or a folder above it, as {@code mr.input} is. */
    private static boolean isNamed(Path path, Request.Run request) {
        return Stream.iterate(path, folder -> folder != null && !folder.isRoot(), Path::getParent)
                .map(folder -> Pattern.compile(Pattern.quote(Storage.plain(folder)) + "/?(?:$|[,\\s])"))
                .anyMatch(name -> Stream.concat(
                                request.steps().stream().flatMap(step -> step.args().stream()),
                                request.settings().values().stream())
                        .anyMatch(name.asPredicate()));
    }
}
