package formats;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Copies key-value pairs into the format that its first argument names. */
public class Copy {
    private static final Schema PAIR = SchemaBuilder.record("Pair")
            .fields()
            .requiredString("name")
            .requiredInt("count")
            .endRecord();

    public static void main(String[] args) throws Exception {
        Job job = Job.getInstance();
        job.setJarByClass(Copy.class);
        job.setInputFormatClass(KeyValueTextInputFormat.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        switch (args[0]) {
            case "sequence" -> {
                job.setInputFormatClass(SequenceFileInputFormat.class);
                job.setOutputValueClass(Texts.class);
                job.setOutputFormatClass(SequenceFileOutputFormat.class);
            }
            case "map" -> job.setOutputFormatClass(MapFileOutputFormat.class);
            case "folders" -> job.setReducerClass(IntoFolders.class);
            case "avro" -> {
                job.setMapOutputKeyClass(Text.class);
                job.setMapOutputValueClass(Text.class);
                job.setReducerClass(IntoAvro.class);
                job.setOutputFormatClass(AvroKeyOutputFormat.class);
                AvroJob.setOutputKeySchema(job, PAIR);
            }
            default -> job.setOutputFormatClass(TextOutputFormat.class);
        }
        FileInputFormat.addInputPath(job, new Path(args[1]));
        FileOutputFormat.setOutputPath(job, new Path(args[2]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }

    /** An array with no toString of its own. */
    public static class Texts extends ArrayWritable {
        public Texts() {
            super(Text.class);
        }
    }

    static class IntoAvro extends Reducer<Text, Text, AvroKey<GenericRecord>, NullWritable> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            GenericRecord pair = new GenericRecordBuilder(PAIR)
                    .set("name", key.toString())
                    .set("count", Integer.valueOf(values.iterator().next().toString()))
                    .build();
            context.write(new AvroKey<>(pair), NullWritable.get());
        }
    }

    static class IntoFolders extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(context);
            outputs.write(key, values.iterator().next(), key + "/rows");
            outputs.close();
        }
    }
}
