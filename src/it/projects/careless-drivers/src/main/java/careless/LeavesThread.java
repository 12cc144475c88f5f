package careless;

import java.util.concurrent.Executors;

/** Its JVM would never end. */
public class LeavesThread {
    public static void main(String[] args) throws Exception {
        Executors.newFixedThreadPool(1).submit(() -> Counting.job(args).waitForCompletion(true));
    }
}
