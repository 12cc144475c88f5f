package io.github.mrmaven.cases.matrix;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Step 1: turns the right matrix's columns into rows. */
public class Transpose extends Configured implements Tool {

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new Transpose(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != 2) {
            System.err.println("Usage: Transpose [generic options] <right matrix> <transpose>");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "transpose");
        job.setJarByClass(Transpose.class);

        FileInputFormat.addInputPath(job, new Path(args[0]));
        job.setMapperClass(TransposeMapper.class);
        job.setMapOutputValueClass(Cell.class);
        job.setReducerClass(TransposeReducer.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        // Step 2 reads these files as plain text, whatever the cluster's defaults are.
        FileOutputFormat.setCompressOutput(job, false);

        return job.waitForCompletion(true) ? 0 : 1;
    }
}
