package io.github.mrmaven.cases.weather;

import java.io.IOException;
import org.apache.hadoop.io.Text;

/** Writes each of the two days as {@code 1949-10-1:38<TAB>38}. */
public class TopDaysReducer extends TopDays<Text, Text> {
    private final Text day = new Text();
    private final Text degrees = new Text();

    @Override
    void emit(Reading reading, Context context) throws IOException, InterruptedException {
        day.set(reading.toString());
        degrees.set(reading.degrees());
        context.write(day, degrees);
    }
}
