package careless;

import org.apache.hadoop.mapreduce.Counters;

/** Must meet its scenario's limit on counters, in a worker that has run jobs with the default one. */
public final class ManyCounters {
    private ManyCounters() {}

    public static void main(String[] args) {
        Counters counters = new Counters();
        for (int number = 0; number < 200; number++) {
            counters.findCounter("many", "counter " + number).increment(1);
        }
    }
}
