package io.github.mrmaven.worker.agent;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The one place that reaches into Hadoop's private fields, for state that it offers no getter for. */
public final class Internals {
    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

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

    /** Calls a private method, the only one of its name. */
    public static void call(Object owner, Class<?> declaring, String name, Object... args) {
        Method method = METHODS.computeIfAbsent(declaring.getName() + "." + name, key -> {
            Method found = Arrays.stream(declaring.getDeclaredMethods())
                    .filter(candidate -> candidate.getName().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new LinkageError("This Hadoop version has no method " + key));
            found.setAccessible(true);
            return found;
        });
        try {
            method.invoke(owner, args);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Can't call " + name, e);
        }
    }

    private static Field field(Object owner, String name) {
        for (Class<?> type = owner instanceof Class<?> given ? given : owner.getClass();
                type != null;
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new LinkageError("This Hadoop version has no field " + name + " in "
                + owner.getClass().getName());
    }
}
