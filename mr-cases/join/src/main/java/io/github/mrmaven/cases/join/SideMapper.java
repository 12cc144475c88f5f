package io.github.mrmaven.cases.join;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Emits each row of one side under its id. */
public abstract class SideMapper extends Mapper<LongWritable, Text, JoinKey, Text> {
    // MultipleInputs hides the split's file, so the driver passes each side's path for error messages.
    static final String STUDENTS_PATH = "join.students.path";
    static final String CLASSES_PATH = "join.classes.path";

    private final JoinKey key = new JoinKey();
    private final Text value = new Text();

    SideMapper(boolean isClass) {
        key.isClass = isClass;
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
        try {
            if (key.isClass ? PairParser.parse(line, key.id, value) : PairParser.parse(line, value, key.id)) {
                context.write(key, value);
            }
        } catch (IllegalArgumentException e) {
            String file = context.getConfiguration().get(key.isClass ? CLASSES_PATH : STUDENTS_PATH);
            String form = key.isClass ? "id<TAB>class" : "name<TAB>id";
            throw new IOException(file + ": " + e.getMessage() + ". Expected " + form + ", but got: " + line);
        }
    }

    /** Reads {@code name<TAB>id}. */
    public static class Students extends SideMapper {
        public Students() {
            super(false);
        }
    }

    /** Reads {@code id<TAB>class}. */
    public static class Classes extends SideMapper {
        public Classes() {
            super(true);
        }
    }
}
