package careless;

/** Submits and leaves. */
public class NoWait {
    public static void main(String[] args) throws Exception {
        Counting.job(args).submit();
        System.exit(0);
    }
}
