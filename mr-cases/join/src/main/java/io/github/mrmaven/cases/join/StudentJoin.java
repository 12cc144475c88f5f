package io.github.mrmaven.cases.join;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The inner join of {@code name<TAB>id} and {@code id<TAB>class}. */
public class StudentJoin extends Configured implements Tool {

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new StudentJoin(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != 3) {
            System.err.println("Usage: StudentJoin [generic options] <students> <classes> <output>");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "student join");
        job.setJarByClass(StudentJoin.class);

        // The arguments say which side is which, so neither a file's name nor its neighbours matter.
        MultipleInputs.addInputPath(job, new Path(args[0]), TextInputFormat.class, SideMapper.Students.class);
        MultipleInputs.addInputPath(job, new Path(args[1]), TextInputFormat.class, SideMapper.Classes.class);
        job.getConfiguration().set(SideMapper.STUDENTS_PATH, args[0]);
        job.getConfiguration().set(SideMapper.CLASSES_PATH, args[1]);
        job.setMapOutputKeyClass(JoinKey.class);

        job.setSortComparatorClass(JoinKey.StudentsFirst.class);
        job.setPartitionerClass(JoinKey.IdPartitioner.class);
        job.setGroupingComparatorClass(JoinKey.ById.class);

        job.setReducerClass(JoinReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, new Path(args[2]));

        return job.waitForCompletion(true) ? 0 : 1;
    }
}
