package io.github.mrmaven.cases.multimatrix;

import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Computes {@code S = F * [B + mu * (u + s + b + d)]}, a column at a time. */
public class MultiMatrix extends Configured implements Tool {
    static final String MU = "multimatrix.mu";
    static final String BASE_PREMULTIPLIED = "multimatrix.base.premultiplied";
    /** The name of F in a task's working directory. */
    static final String FACTOR_LINK = "factor";

    static final String SUM_OUTPUT = "S";

    /** In the order of the arguments. Each input has its own mapper, so no task has to guess from a file's name. */
    private static final List<Class<? extends TermMapper>> MAPPERS = List.of(
            TermMapper.OfBase.class,
            TermMapper.OfU.class,
            TermMapper.OfS.class,
            TermMapper.OfB.class,
            TermMapper.OfD.class);

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new MultiMatrix(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != MAPPERS.size() + 2) {
            System.err.println("Usage: MultiMatrix [generic options] <F> <B> <u> <s> <b> <d> <output>");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "multi-matrix");
        job.setJarByClass(MultiMatrix.class);

        Path factor = new Path(args[0]);
        job.addCacheFile(
                URI.create(factor.getFileSystem(getConf()).makeQualified(factor).toUri() + "#" + FACTOR_LINK));
        for (int i = 0; i < MAPPERS.size(); i++) {
            MultipleInputs.addInputPath(job, new Path(args[i + 1]), SequenceFileInputFormat.class, MAPPERS.get(i));
        }
        job.setMapOutputValueClass(Term.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(DoubleVector.class);

        // All records go to named outputs, so the usual part files would be empty.
        LazyOutputFormat.setOutputFormatClass(job, SequenceFileOutputFormat.class);
        FileOutputFormat.setOutputPath(job, new Path(args[args.length - 1]));
        addOutput(job, SUM_OUTPUT);
        for (Source source : Source.WEIGHTED) {
            addOutput(job, source.output);
        }

        return job.waitForCompletion(true) ? 0 : 1;
    }

    private static void addOutput(Job job, String name) {
        MultipleOutputs.addNamedOutput(
                job, name, SequenceFileOutputFormat.class, IntWritable.class, DoubleVector.class);
    }
}
