package io.github.mrmaven.worker.format;

import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Writable;

/** Finds what Object's {@code toString} has put into a record's text. A hash code may cover few of the fields. */
final class PrintedHashCodes {
    private static final Pattern OBJECTS_TEXT = Pattern.compile("(?<![\\w.$])([\\w.$]++)@[0-9a-f]{1,8}+(?!\\w|\\.\\w)");
    /** Data may look alike, and each name costs a search of the class path. */
    private static final int MOST_NAMES = 1000;

    private final Set<String> examined = new HashSet<>();
    private String warning = "";

    void lookIn(String text) {
        if (!warning.isEmpty() || text.indexOf('@') < 0) {
            return;
        }
        for (Matcher found = OBJECTS_TEXT.matcher(text); examined.size() < MOST_NAMES && found.find(); ) {
            if (examined.add(found.group(1)) && hasNoOwnText(found.group(1))) {
                warning = found.group(1)
                        + " has no toString() of its own, so only its hashCode() is compared. Add one that prints every field.";
            }
        }
    }

    private static boolean hasNoOwnText(String name) {
        try {
            Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            // Logs quote the objects of the JDK and of Hadoop.
            boolean mayBeAField =
                    Writable.class.isAssignableFrom(type) || type.getClassLoader() instanceof URLClassLoader;
            return mayBeAField && type.getMethod("toString").getDeclaringClass() == Object.class;
        } catch (ReflectiveOperationException | LinkageError noClass) {
            return false;
        }
    }

    /** Empty if there is none. */
    String warning() {
        return warning;
    }
}
