package io.github.mrmaven.protocol;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A way in which a real cluster may differ from a small test. {@code worker.shake} brings each about. */
public enum ShakeKind {
    /** No one split size finds every fault: one record a split hides a wrong combiner, and two or three hide others. */
    SPLITS(
            "2,3,max",
            "[1-9]\\d{0,2}|max",
            "the input can't be split further, or the job pins its split size",
            "input format,mapper,combiner",
            "The answer depends on how the input is split. A mapper keeps state from one record to the next (a header, a"
                    + " line number, a total), or the combiner is wrong on partial data."),
    REDUCERS(
            "2,5",
            "[1-9]\\d{0,2}",
            "every job pins its number of reducers",
            "partitioner,reducer",
            "The answer depends on the number of reducers. A reducer expects to see all keys (then call"
                    + " setNumReduceTasks(1)), one group is sent to two reducers, or a later step reads only part-r-00000."),
    COMBINER(
            "never,once,repeated",
            "never|once|repeated",
            "no combiner ran",
            "combiner,reducer",
            "Hadoop may run a combiner never, once, or again on its own output. This one does work that the reducer"
                    + " relies on, or is not associative, like a mean or a count."),
    ORDER(
            "reversed,shuffled-1,shuffled-2",
            "reversed|sorted|shuffled-\\d{1,3}",
            "no key has different values to reorder",
            "combiner,reducer",
            "The answer depends on the order of a key's values, which Hadoop does not promise. Sort them, use a secondary"
                    + " sort or break ties; and copy a value before keeping it, since Hadoop reuses the object."),
    RETRY(
            "midway,late",
            "midway|late",
            "no task ran",
            "mapper,reducer",
            "A failed attempt left something behind. Write through the context, MultipleOutputs or"
                    + " FileOutputFormat.getWorkOutputPath, so that the committer can discard it."),
    ISOLATION(
            "tasks",
            "tasks",
            "no task uses a class of the project",
            "mapper,reducer",
            "On a cluster a task has only its container. Static fields, system properties and the submitting machine's files are"
                    + " not shared, resources are in the jar, and a new Configuration() lacks the job's settings. Use"
                    + " context.getConfiguration(), counters, the distributed cache and getResourceAsStream."),
    /** The choices east and west change all three at once. */
    MACHINE(
            "charset,numbers,zone-east,zone-west",
            "east|west|charset|numbers|zone-(?:east|west)",
            "the job pins these, or its tasks can't be isolated",
            "mapper,reducer",
            "The answer depends on a node's default charset, number format or time zone. Name each in the code, as in"
                    + " UTF_8, Locale.ROOT and ZoneOffset.UTC, or pin it in mapreduce.map.java.opts and mapreduce.reduce.java.opts."),
    SITE(
            "compressed,committer-1",
            "compressed|committer-1",
            "the job pins these settings",
            "",
            "The job relies on a default that sites change: compression of outputs, or the committer's algorithm. List a folder"
                    + " and read its files through their codec, or pin the setting, as with FileOutputFormat.setCompressOutput(job, false)."),
    BUFFERS(
            "stale,short",
            "both|stale|short",
            "no Text or BytesWritable was read, and no file",
            "input format,mapper,reducer",
            "The array behind a Text or BytesWritable holds old bytes past getLength(), and one read() may return fewer bytes than"
                    + " asked. Use toString() or copyBytes(), and readFully."),
    SPECULATION(
            "midway,late",
            "midway|late",
            "the job turns speculation off",
            "mapper,reducer",
            "Two attempts of a task may run at once, and the loser is killed. Write through the context, MultipleOutputs or"
                    + " FileOutputFormat.getWorkOutputPath, or turn mapreduce.map.speculative and mapreduce.reduce.speculative off."),
    /** Its choices and causes come from the breaches that a run shows. */
    CONTRACTS(
            "",
            "observed|heap-sort|spread-by-(?:key|task)-\\d{1,3}",
            "no job shuffles any record, or the code of one threw when it was checked",
            "",
            "");

    /** The choices that a shake tries alone once a mix with the kind has changed the answer, separated by commas. */
    public final String tried;
    /** A regular expression for all that a variant may choose. */
    final String choices;

    public final String whyNotApplicable;
    /** The roles of the classes that a finding points to, separated by commas. */
    public final String suspects;

    public final String likelyCause;

    ShakeKind(String tried, String choices, String whyNotApplicable, String suspects, String likelyCause) {
        this.tried = tried;
        this.choices = choices;
        this.whyNotApplicable = whyNotApplicable;
        this.suspects = suspects;
        this.likelyCause = likelyCause;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<ShakeKind> labelled(String label) {
        return Arrays.stream(values())
                .filter(kind -> kind.label().equals(label))
                .findFirst();
    }
}
