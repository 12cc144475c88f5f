package io.github.mrmaven.starter;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Configures and runs the job. As a Tool, it also takes Hadoop's options such as {@code -D}. */
public class PageViewsDriver extends Configured implements Tool {

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new PageViewsDriver(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != 2) {
            System.err.println("Usage: PageViewsDriver [generic options] <input> <output>");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "page-views");
        job.setJarByClass(PageViewsDriver.class);

        FileInputFormat.addInputPath(job, new Path(args[0]));
        job.setMapperClass(PageViewsMapper.class);
        job.setCombinerClass(PageViewsReducer.class);
        job.setReducerClass(PageViewsReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(LongWritable.class);
        FileOutputFormat.setOutputPath(job, new Path(args[1]));

        return job.waitForCompletion(true) ? 0 : 1;
    }
}
