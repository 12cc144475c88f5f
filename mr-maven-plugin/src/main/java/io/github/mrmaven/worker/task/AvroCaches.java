package io.github.mrmaven.worker.task;

import io.github.mrmaven.worker.agent.Agent;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Avro comes with Hadoop, so it outlives a project's classes, and it remembers them by name. */
final class AvroCaches {
    private static final List<String> MODELS =
            List.of("specific.SpecificData", "reflect.ReflectData", "reflect.ReflectData$AllowNull");

    private AvroCaches() {}

    /** Gives the reason if they could not be cleared. By reflection, since a Hadoop may come without Avro. */
    static Optional<String> clearAfter(ClassLoader project) {
        if (Agent.seenBy(project)
                .noneMatch(type ->
                        type.getName().startsWith("org.apache.avro.") && !project.equals(type.getClassLoader()))) {
            return Optional.empty();
        }
        try {
            Field cache = model(MODELS.get(0)).getDeclaredField("classCache");
            cache.setAccessible(true);
            for (String name : MODELS) {
                ((Map<?, ?>) cache.get(model(name).getMethod("get").invoke(null))).clear();
            }
            Field ofArrays = model(MODELS.get(1)).getDeclaredField("CLASS_CACHE");
            ofArrays.setAccessible(true);
            ((Map<?, ?>) ofArrays.get(null)).clear();
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            return Optional.of("this Avro's caches are unknown (" + e + ")");
        }
    }

    private static Class<?> model(String name) throws ClassNotFoundException {
        return Class.forName("org.apache.avro." + name);
    }
}
