package io.github.mrmaven.cases.join;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/** Keeps an id's students, which arrive first, and streams its classes past them. */
public class JoinReducer extends Reducer<JoinKey, Text, Text, Text> {

    /** Rows that an inner join leaves out. */
    public enum Unmatched {
        STUDENTS,
        CLASSES
    }

    private final List<Text> students = new ArrayList<>();

    @Override
    protected void reduce(JoinKey key, Iterable<Text> values, Context context)
            throws IOException, InterruptedException {
        students.clear();
        long classes = 0;
        // Each step through the values also reads the next key of the group into the same object.
        for (Text value : values) {
            if (key.isClass) {
                classes++;
                for (Text student : students) {
                    context.write(student, value);
                }
            } else {
                // Hadoop reuses the value too, so a name that is kept must be copied.
                students.add(new Text(value));
            }
        }
        if (students.isEmpty()) {
            context.getCounter(Unmatched.CLASSES).increment(classes);
        } else if (classes == 0) {
            context.getCounter(Unmatched.STUDENTS).increment(students.size());
        }
    }
}
