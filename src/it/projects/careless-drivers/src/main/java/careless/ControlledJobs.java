package careless;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;

/** Starts a JobControl with two jobs, and neither waits for it nor stops it. */
public class ControlledJobs {
    public static void main(String[] args) throws Exception {
        ControlledJob first = new ControlledJob(Counting.job(new Configuration(), args[0], "/tmp/first"), null);
        ControlledJob second = new ControlledJob(Counting.job(args), null);
        second.addDependingJob(first);
        JobControl control = new JobControl("both");
        control.addJobCollection(List.of(first, second));
        new Thread(control).start();
    }
}
