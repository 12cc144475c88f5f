package io.github.mrmaven.worker.agent;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The one place that reaches into Hadoop's private fields, for state that it offers no getter for. */
public final class Internals {
    private record Key(Class<?> type, String name) {}

    /** Some hooks run for every record. */
    private static final Map<Key, Field> FIELDS = new ConcurrentHashMap<>();

    private Internals() {}

    /** The value of an instance field, or of a static field if {@code owner} is a class. */
    public static <T> T get(Object owner, String name, Class<T> type) {
        return type.cast(requireNonNull(getOrNull(owner, name), name));
    }

    public static @Nullable Object getOrNull(Object owner, String name) {
        try {
            return field(owner, name).get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Can't read " + name, e);
        }
    }

    public static void set(Object owner, String name, @Nullable Object value) {
        try {
            field(owner, name).set(owner, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Can't write " + name, e);
        }
    }

    private static Field field(Object owner, String name) {
        Class<?> type = owner instanceof Class<?> given ? given : owner.getClass();
        // A subclass of the project's must not be remembered, and declares none of Hadoop's fields.
        while (type.getClassLoader() instanceof URLClassLoader) {
            type = type.getSuperclass();
        }
        return FIELDS.computeIfAbsent(new Key(type, name), Internals::find);
    }

    private static Field find(Key key) {
        for (Class<?> type = key.type(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(key.name())) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new LinkageError("This Hadoop version has no field " + key.name() + " in "
                + key.type().getName());
    }
}
