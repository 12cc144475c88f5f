package faulty;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Runs a job with the fault that its first argument names, swallows the outcome, and exits with 0. */
public class Faults {
    public static void main(String[] args) {
        if (args.length != 3) {
            System.err.println("Usage: Faults <fault> <input> <output>");
            System.exit(2);
        }
        try {
            Job job = Job.getInstance(new Configuration(), "faulty");
            job.setJarByClass(Faults.class);
            job.setMapperClass(Tasks.Lines.class);
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(IntWritable.class);
            FileInputFormat.addInputPath(job, new Path(args[1]));
            FileOutputFormat.setOutputPath(job, new Path(args[2]));
            spoil(job, args[0]);
            System.out.println(job.waitForCompletion(true));
        } catch (Exception e) {
            e.printStackTrace();
        }
    }

    private static void spoil(Job job, String fault) throws IOException {
        switch (fault) {
            case "swallowed-job" -> job.setMapperClass(Tasks.Parsing.class);
            case "swallowed-submission" ->
                FileSystem.get(job.getConfiguration()).mkdirs(FileOutputFormat.getOutputPath(job));
            case "swallowed-early" -> Files.readString(Paths.get("stopwords.txt"));
            case "reducer" -> job.setReducerClass(Tasks.ParsingReducer.class);
            case "old-api" -> {
                job.getConfiguration().unset(MRJobConfig.MAP_CLASS_ATTR);
                ((JobConf) job.getConfiguration()).setMapperClass(Tasks.OldParsing.class);
            }
            case "key-type" -> job.setMapOutputKeyClass(LongWritable.class);
            case "value-type" -> job.setMapOutputValueClass(Text.class);
            case "no-constructor" -> job.setMapperClass(Tasks.NeedsArgument.class);
            case "inner-class" -> job.setMapperClass(Tasks.Inner.class);
            case "partition" -> {
                job.setNumReduceTasks(2);
                job.setPartitionerClass(Tasks.Negative.class);
            }
            case "missing-input" -> FileInputFormat.addInputPath(job, new Path("hdfs://localhost:9000/nowhere"));
            case "memory" -> job.setMapperClass(Tasks.Hoarding.class);
            case "task-exit" -> job.setMapperClass(Tasks.Exiting.class);
            case "committer" -> job.setOutputFormatClass(Tasks.NoCommitter.class);
            case "commit" -> job.setOutputFormatClass(Tasks.NoCommit.class);
            case "short-file" -> {
                job.setMapperClass(Tasks.Unclosed.class);
                FileOutputFormat.setCompressOutput(job, true);
                SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
                MultipleOutputs.addNamedOutput(
                        job, "extra", SequenceFileOutputFormat.class, Text.class, IntWritable.class);
            }
            case "other-file-system" ->
                job.getConfiguration().set(FileInputFormat.INPUT_DIR, "webhdfs://localhost:1/in");
            case "old-guava" -> job.setMapperClass(Tasks.OldGuava.class);
            case "halt" -> Runtime.getRuntime().halt(3);
            case "endless" -> job.setMapperClass(Tasks.Endless.class);
            default -> throw new AssertionError(fault);
        }
    }
}
