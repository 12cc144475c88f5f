package corpus;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Runs the job that its first argument names. Every job reads lines of {@code key<TAB>number}. */
public class Jobs {
    static int threshold;

    public static void main(String[] args) throws Exception {
        Job job = create(args[1], args[2]);
        if (args[0].startsWith("faulty-")) {
            faulty(job, args[0].substring("faulty-".length()), args[3]);
        } else if (args[0].startsWith("breach-")) {
            breach(job, args[0].substring("breach-".length()));
        } else {
            other(job, args[0]);
        }
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }

    /** Sums by key, until a case changes that. */
    private static Job create(String input, String output) throws IOException {
        Job job = Job.getInstance();
        job.setJarByClass(Jobs.class);
        job.setMapperClass(Mappers.Pairs.class);
        job.setReducerClass(Reducers.Sum.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(input));
        FileOutputFormat.setOutputPath(job, new Path(output));
        return job;
    }

    private static void faulty(Job job, String name, String work) throws Exception {
        switch (name) {
            case "line-numbers" -> mapOnly(job, Mappers.LineNumbers.class);
            case "header" -> job.setMapperClass(Mappers.SkipsFirstRecord.class);
            case "map-side-maximum" -> mapOnly(job, Mappers.Maximum.class);
            case "old-api-line-numbers" -> oldApi(job, OldApi.LineNumbers.class).setNumReduceTasks(0);
            case "top-n" -> job.setReducerClass(Reducers.Top.class);
            case "first-part-only" -> {
                create(FileInputFormat.getInputPaths(job)[0].toString(), work + "/sums")
                        .waitForCompletion(true);
                FileInputFormat.setInputPaths(job, work + "/sums/part-r-00000");
            }
            case "three-partitions" -> job.setPartitionerClass(Keys.ByLetter.class);
            case "mean-of-means" -> combine(job, Reducers.Mean.class, Reducers.Mean.class);
            case "needs-combiner" -> combine(job, Reducers.Count.class, Reducers.Sum.class);
            case "counting-combiner" ->
                combine(job, Reducers.Count.class, Reducers.Sum.class).setMapperClass(Mappers.Ones.class);
            case "last-value" -> job.setReducerClass(Reducers.Last.class);
            case "concatenation" -> job.setReducerClass(Reducers.Joined.class);
            case "appends" -> job.setMapperClass(Mappers.AppendsToOutput.class);
            case "creates" -> job.setReducerClass(Reducers.CreatesInOutput.class);
            case "static-setting" -> {
                threshold = 3;
                job.setMapperClass(Mappers.AboveThreshold.class);
            }
            case "static-total" -> job.setReducerClass(Reducers.ShareOfTotal.class);
            case "identity-hash" -> composite(job, Keys.WithoutHashCode.class, false);
            case "enum-hash" -> composite(job, Keys.WithEnumHash.class, false);
            case "no-partitioner" -> composite(job, Keys.Pair.class, true);
            default -> throw new AssertionError(name);
        }
    }

    /** A correct secondary sort, but for one class. */
    private static void breach(Job job, String name) {
        composite(job, Keys.Pair.class, true).setPartitionerClass(Keys.ByName.class);
        switch (name) {
            case "read-fields" -> job.setMapOutputKeyClass(Breaches.KeepsFlag.class);
            case "order" -> job.setSortComparatorClass(Breaches.NeverEqual.class);
            case "groups" -> job.setSortComparatorClass(Breaches.NumberFirst.class);
            case "raw-order" -> job.setSortComparatorClass(Breaches.HalfReversed.class);
            default -> throw new AssertionError(name);
        }
    }

    private static void other(Job job, String name) {
        switch (name) {
            case "correct-top-n" -> {
                job.setReducerClass(Reducers.Top.class);
                job.setNumReduceTasks(1);
            }
            case "correct-map-only" -> mapOnly(job, Mappers.Pairs.class);
            case "correct-offsets" -> mapOnly(job, Mappers.Offsets.class);
            case "correct-fixed-partitioner" -> {
                job.setPartitionerClass(Keys.ByLetter.class);
                job.setNumReduceTasks(3);
            }
            case "correct-in-mapper-combining" -> job.setMapperClass(Mappers.Combining.class);
            case "correct-header" -> job.setMapperClass(Mappers.SkipsOffsetZero.class);
            case "correct-sorted-values" -> job.setReducerClass(Reducers.Sorted.class);
            case "correct-secondary-sort" ->
                composite(job, Keys.Pair.class, true).setPartitionerClass(Keys.ByName.class);
            case "correct-side-file" -> job.setReducerClass(Reducers.CreatesInWorkFolder.class);
            case "correct-rounding" ->
                combine(job, Reducers.Fractions.class, Reducers.Fractions.class)
                        .setMapperClass(Mappers.Fractions.class);
            case "correct-old-api" -> oldApi(job, OldApi.Pairs.class);
            case "correct-despite-a-breach" ->
                composite(job, Keys.WithoutHashCode.class, false).setNumReduceTasks(1);
            case "unrepeatable" -> mapOnly(job, Mappers.Stamped.class);
            default -> throw new AssertionError(name);
        }
    }

    private static void mapOnly(Job job, Class<? extends Mappers.Pairs> mapper) {
        job.setMapperClass(mapper);
        job.setNumReduceTasks(0);
    }

    private static Job combine(
            Job job, Class<? extends Reducers.Numbers> combiner, Class<? extends Reducers.Numbers> reducer) {
        job.setCombinerClass(combiner);
        job.setReducerClass(reducer);
        return job;
    }

    private static Job composite(Job job, Class<? extends Keys.WithoutHashCode> key, boolean secondarySort) {
        job.setMapperClass(Keys.Writing.class);
        job.setMapOutputKeyClass(key);
        job.setReducerClass(Keys.Reading.class);
        job.getConfiguration().setBoolean(Keys.SECONDARY_SORT, secondarySort);
        if (secondarySort) {
            job.setGroupingComparatorClass(Keys.SameName.class);
        }
        return job;
    }

    private static JobConf oldApi(Job job, Class<? extends OldApi.Pairs> mapper) {
        JobConf conf = (JobConf) job.getConfiguration();
        conf.unset(MRJobConfig.MAP_CLASS_ATTR);
        conf.unset(MRJobConfig.REDUCE_CLASS_ATTR);
        conf.setMapperClass(mapper);
        conf.setCombinerClass(OldApi.Sum.class);
        conf.setReducerClass(OldApi.Sum.class);
        return conf;
    }
}
