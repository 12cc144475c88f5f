package io.github.mrmaven.cases.matrix;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Step 2: multiplies each row of the left matrix with the transpose, which every mapper gets a copy of. */
public class Multiply extends Configured implements Tool {
    /** Lists the names under which the transpose's files are linked into a task's working directory. */
    static final String TRANSPOSE_LINKS = "matrix.transpose.links";

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new Multiply(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != 3) {
            System.err.println("Usage: Multiply [generic options] <left matrix> <transpose> <product>");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "multiply");
        job.setJarByClass(Multiply.class);

        cacheEveryPart(new Path(args[1]), job);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        job.setMapperClass(MultiplyMapper.class);
        job.setReducerClass(SingleRowReducer.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        FileOutputFormat.setOutputPath(job, new Path(args[2]));

        return job.waitForCompletion(true) ? 0 : 1;
    }

    /** Step 1 wrote a file for each of its reducers. Caching only the first would lose columns without a word. */
    private static void cacheEveryPart(Path transpose, Job job) throws IOException {
        FileSystem fs = transpose.getFileSystem(job.getConfiguration());
        List<String> links = new ArrayList<>();
        for (FileStatus part : fs.listStatus(transpose, path -> path.getName().startsWith("part-"))) {
            String link = "transpose-" + links.size();
            job.addCacheFile(URI.create(part.getPath().toUri() + "#" + link));
            links.add(link);
        }
        if (links.isEmpty()) {
            throw new IOException(transpose + " has no part files. Run Transpose first.");
        }
        job.getConfiguration().set(TRANSPOSE_LINKS, String.join(",", links));
    }
}
