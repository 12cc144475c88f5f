package io.github.mrmaven.cases.weather;

import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Lists the two hottest days of each month. */
public class HottestDays extends Configured implements Tool {
    private static final int DEFAULT_REDUCERS = 2;

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new HottestDays(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != 2) {
            System.err.println("Usage: HottestDays [generic options] <input> <output>");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "hottest days");
        job.setJarByClass(HottestDays.class);

        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileInputFormat.setInputDirRecursive(job, true);
        job.setMapperClass(ReadingMapper.class);
        job.setMapOutputKeyClass(Reading.class);
        job.setMapOutputValueClass(NullWritable.class);

        // The secondary sort: sort by the whole key, but partition and group by its month alone.
        job.setSortComparatorClass(Reading.HottestFirst.class);
        job.setPartitionerClass(MonthPartitioner.class);
        job.setGroupingComparatorClass(Reading.ByMonth.class);
        job.setCombinerClass(TopDaysCombiner.class);
        job.setCombinerKeyGroupingComparatorClass(Reading.ByMonth.class);

        job.setReducerClass(TopDaysReducer.class);
        if (isLeftToHadoop(job.getConfiguration(), MRJobConfig.NUM_REDUCES)) {
            job.setNumReduceTasks(DEFAULT_REDUCERS);
        }
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, new Path(args[1]));

        return job.waitForCompletion(true) ? 0 : 1;
    }

    private static boolean isLeftToHadoop(Configuration conf, String setting) {
        return Arrays.equals(conf.getPropertySources(setting), new String[] {"mapred-default.xml"});
    }
}
