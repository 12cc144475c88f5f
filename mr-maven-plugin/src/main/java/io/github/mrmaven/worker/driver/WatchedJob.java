package io.github.mrmaven.worker.driver;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.Fault;
import io.github.mrmaven.protocol.JobResult;
import io.github.mrmaven.protocol.JobResult.State;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.worker.task.TaskReport;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** One Hadoop job, from the call of {@code submit} to its result. */
final class WatchedJob {
    private static final List<String> FORMAT_WORDS = List.of("serialis", "serializ", "codec", "compress");
    private static final Pattern SECRET = Pattern.compile("password|secret|token|credential");

    final Job job;
    private final long start = System.nanoTime();
    private volatile boolean submitted;
    private volatile @Nullable State outcome;
    private volatile @Nullable Fault ownFault;
    private long millis;

    WatchedJob(Job job) {
        this.job = job;
    }

    void submitted() {
        submitted = true;
    }

    boolean wasSubmitted() {
        return submitted;
    }

    private boolean isOnYarn() {
        return MRConfig.YARN_FRAMEWORK_NAME.equals(job.getConfiguration().get(MRConfig.FRAMEWORK_NAME));
    }

    void refused(Throwable failure) {
        ownFault = new Fault(Thrown.of(failure), null);
        end(State.NOT_SUBMITTED);
    }

    boolean isRunning() {
        if (outcome == null && submitted) {
            try {
                switch (job.getJobState()) {
                    case SUCCEEDED -> end(State.SUCCEEDED);
                    case FAILED -> end(State.FAILED);
                    case KILLED -> end(State.KILLED);
                    default -> {}
                }
            } catch (IOException | InterruptedException e) {
                ownFault = new Fault(Thrown.of(e), null);
                end(State.ABANDONED);
            }
        }
        return outcome == null;
    }

    private void end(State state) {
        millis = TimeLimit.millisSince(start);
        outcome = state;
    }

    String progress() {
        try {
            return submitted
                    ? job.getJobName() + ": map " + Math.round(100 * job.mapProgress()) + "%, reduce "
                            + Math.round(100 * job.reduceProgress()) + "%"
                    : "submitting";
        } catch (IOException e) {
            return e.toString();
        }
    }

    void abandonIfRunning() {
        if (!isRunning()) {
            return;
        }
        end(State.ABANDONED);
        try {
            if (submitted) {
                job.killJob();
            }
        } catch (IOException e) {
            ownFault = new Fault(Thrown.of(e), null);
        }
    }

    JobResult result(Collection<TaskReport> allTasks, Map<String, Fault> faults) {
        State state = requireNonNull(outcome);
        String id = String.valueOf(job.getJobID());
        SortedMap<Integer, Long> reducers = new TreeMap<>();
        for (TaskReport task : allTasks) {
            if (task.jobId().equals(id) && task.reducer() >= 0 && task.fault() == null) {
                reducers.put(task.reducer(), task.inputRecords());
            }
        }
        Fault fault = state == State.SUCCEEDED ? null : faults.getOrDefault(id, ownFault);
        List<Long> reducerRecords = List.copyOf(reducers.values());
        try {
            if (isOnYarn() && state == State.SUCCEEDED && reducers.isEmpty()) {
                reducerRecords = TaskDiagnostics.reducerRecords(job);
            } else if (isOnYarn() && fault == null && (state == State.FAILED || state == State.KILLED)) {
                fault = TaskDiagnostics.fault(job).orElse(null);
            }
        } catch (IOException | InterruptedException e) {
            System.out.println("YARN no longer tells of the tasks of " + id + ": " + e);
        }
        String name = job.getConfiguration().get(MRJobConfig.JOB_NAME, "");
        return new JobResult(
                name.isEmpty() ? "unnamed" : name, state, millis, counters(), reducerRecords, fault, format());
    }

    /** The result is stored, and a job's other settings may hold secrets. */
    private JobResult.Format format() {
        Configuration conf = job.getConfiguration();
        Map<String, String> settings = new TreeMap<>();
        for (Map.Entry<String, String> setting : conf) {
            String[] sources = isAboutFormat(setting.getKey().toLowerCase(Locale.ROOT))
                    ? conf.getPropertySources(setting.getKey())
                    : null;
            if (sources != null && !sources[sources.length - 1].endsWith("-default.xml")) {
                settings.put(setting.getKey(), setting.getValue());
            }
        }
        return new JobResult.Format(conf.get("mapreduce.output.fileoutputformat.outputdir", ""), settings);
    }

    private static boolean isAboutFormat(String key) {
        boolean about = key.startsWith("io.");
        for (String word : FORMAT_WORDS) {
            about |= key.contains(word);
        }
        return about && !SECRET.matcher(key).find();
    }

    private Map<String, Map<String, Long>> counters() {
        Map<String, Map<String, Long>> groups = new TreeMap<>();
        try {
            Counters counters = submitted && outcome != State.ABANDONED ? job.getCounters() : null;
            for (CounterGroup group : counters == null ? new Counters() : counters) {
                for (Counter counter : group) {
                    groups.computeIfAbsent(group.getName(), name -> new TreeMap<>())
                            .put(counter.getName(), counter.getValue());
                }
            }
        } catch (IOException e) {
            throw new UserError(
                    "The counters of the job '" + job.getJobName() + "' can't be read: " + e.getMessage(), e);
        }
        // Only YARN can lose them. Here the job had no task.
        return groups.isEmpty() && !isOnYarn()
                ? Map.of(TaskCounter.class.getName(), Map.of("MAP_INPUT_RECORDS", 0L))
                : groups;
    }
}
