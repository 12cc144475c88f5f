package io.github.mrmaven.worker.driver;

import io.github.mrmaven.worker.agent.Internals;
import java.lang.Thread.UncaughtExceptionHandler;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.jspecify.annotations.Nullable;

/** The JVM-wide settings that drivers are known to change, as they were before one ran. */
final class JvmDefaults {
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final TimeZone timeZone = TimeZone.getDefault();
    private final @Nullable UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
    private final List<?> defaultResources = Internals.get(Configuration.class, "defaultResources", List.class);
    private final List<?> resourcesBefore = List.copyOf(defaultResources);

    void restore() {
        System.setProperties(properties);
        Locale.setDefault(locale);
        TimeZone.setDefault(timeZone);
        Thread.setDefaultUncaughtExceptionHandler(handler);
        defaultResources.retainAll(resourcesBefore);
        // Hadoop reads mapreduce.job.counters.max only for the first job of a JVM.
        Internals.set(Limits.class, "isInited", false);
    }
}
