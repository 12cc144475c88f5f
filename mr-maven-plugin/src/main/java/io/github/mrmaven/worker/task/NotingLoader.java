package io.github.mrmaven.worker.task;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Notes which of the project's class files a driver and its tasks asked for, as classes or as resources. */
final class NotingLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final Set<String> asked = ConcurrentHashMap.newKeySet();

    NotingLoader(URL[] urls) {
        super(urls, ClassLoader.getSystemClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        asked.add(name.replace('.', '/') + ".class");
        return super.findClass(name);
    }

    @Override
    public @Nullable URL findResource(String name) {
        asked.add(name);
        return super.findResource(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        asked.add(name);
        return super.findResources(name);
    }

    /** Those below that folder. Null if a folder was asked for, as it is by a library that scans packages. */
    @Nullable
    List<String> classFilesIn(File classes) {
        return asked.stream().anyMatch(name -> new File(classes, name).isDirectory())
                ? null
                : asked.stream()
                        .filter(name -> name.endsWith(".class") && new File(classes, name).isFile())
                        .sorted()
                        .toList();
    }
}
