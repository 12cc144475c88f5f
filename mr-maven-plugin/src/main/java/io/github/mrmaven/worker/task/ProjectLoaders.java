package io.github.mrmaven.worker.task;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.worker.agent.Internals;
import java.io.Closeable;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Loads the project's classes afresh for one driver or one file, so no static state carries over. As under {@code
 * hadoop jar}, Hadoop's libraries come first.
 */
public final class ProjectLoaders implements Closeable {
    private static volatile @Nullable ProjectLoaders current;

    private final URL[] urls;
    private final URLClassLoader main;
    private final List<URLClassLoader> all = new CopyOnWriteArrayList<>();

    private ProjectLoaders(URL[] urls) {
        this.urls = urls;
        main = new URLClassLoader(urls, ClassLoader.getSystemClassLoader());
        all.add(main);
    }

    public static ProjectLoaders open(List<String> classpath) throws MalformedURLException {
        URL[] urls = new URL[classpath.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = Path.of(classpath.get(i)).toUri().toURL();
        }
        ProjectLoaders loaders = new ProjectLoaders(urls);
        current = loaders;
        return loaders;
    }

    public ClassLoader main() {
        return main;
    }

    /** The LocalJobRunner ignores {@code mapreduce.job.classloader}, which puts the job's own libraries first. */
    static void isolateIfAsked(JobConf conf) {
        ProjectLoaders loaders = current;
        if (loaders != null && conf.getBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, false)) {
            List<String> systemClasses =
                    List.of(conf.getTrimmedStrings(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES));
            URLClassLoader isolated = new ApplicationClassLoader(loaders.urls, conf.getClassLoader(), systemClasses);
            loaders.all.add(isolated);
            conf.setClassLoader(isolated);
            Thread.currentThread().setContextClassLoader(isolated);
        }
    }

    /** Gives the current thread, and whoever uses {@code conf}, classes and static state of their own. */
    public static void isolate(JobConf conf) {
        ProjectLoaders loaders = requireNonNull(current);
        URLClassLoader fresh = new Recording(loaders.urls);
        loaders.all.add(fresh);
        conf.setClassLoader(fresh);
        Thread.currentThread().setContextClassLoader(fresh);
    }

    /** The project's classes that have been loaded since {@link #isolate}. */
    public static List<Class<?>> loadedFor(JobConf conf) {
        ClassLoader loader = conf.getClassLoader();
        return loader instanceof Recording recording ? recording.loaded : List.of();
    }

    private static final class Recording extends URLClassLoader {
        final List<Class<?>> loaded = new CopyOnWriteArrayList<>();

        Recording(URL[] urls) {
            super(urls, ClassLoader.getSystemClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            Class<?> found = super.findClass(name);
            loaded.add(found);
            return found;
        }
    }

    @Override
    public void close() throws IOException {
        current = null;
        // These caches of Hadoop's would keep every loader alive.
        forgetOurClasses(Internals.get(ReflectionUtils.class, "CONSTRUCTOR_CACHE", Map.class));
        forgetOurClasses(Internals.get(WritableComparator.class, "comparators", Map.class));
        forgetOurClasses(Internals.get(WritableFactories.class, "CLASS_TO_FACTORY", Map.class));
        for (URLClassLoader loader : all) {
            loader.close();
        }
    }

    private void forgetOurClasses(Map<?, ?> cache) {
        cache.entrySet()
                .removeIf(entry -> isOurs((Class<?>) entry.getKey())
                        || isOurs(entry.getValue().getClass()));
    }

    private boolean isOurs(Class<?> type) {
        return type.getClassLoader() instanceof URLClassLoader loader && all.contains(loader);
    }
}
