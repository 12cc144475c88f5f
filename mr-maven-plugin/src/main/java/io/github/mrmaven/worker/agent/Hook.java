package io.github.mrmaven.worker.agent;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A method marked with {@link Patch}, read from its class file: loading it would load Hadoop's classes unpatched. */
final class Hook {
    /** A method to patch. */
    record Target(String type, String method) {
        boolean names(String className, String name) {
            return type.equals(className) && ("|" + method + "|").contains("|" + name + "|");
        }

        static Target parse(String text) {
            int dot = text.lastIndexOf('.');
            return new Target(
                    (text.matches("(?:java|jdk|sun|com\\.sun)\\..*") ? "" : "org.apache.hadoop.")
                            + text.substring(0, dot),
                    text.substring(dot + 1));
        }
    }

    final String owner;
    final String name;
    final String descriptor;
    final List<Target> targets;
    final Patch.At at;

    final String reason;
    final boolean optional;
    private final int arity;

    private Hook(String owner, MethodNode method, AnnotationNode patch) {
        this.owner = owner;
        name = method.name;
        descriptor = method.desc;
        Map<Object, Object> given = new HashMap<>();
        for (int i = 0; i < patch.values.size(); i += 2) {
            given.put(patch.values.get(i), patch.values.get(i + 1));
        }
        targets = ((List<?>) requireNonNull(given.get("on")))
                .stream().map(text -> Target.parse((String) text)).toList();
        at = Patch.At.valueOf(((String[]) requireNonNull(given.get("at")))[1]);

        reason = (String) given.getOrDefault("reason", "");
        optional = given.getOrDefault("optional", false).equals(true) || owner.contains("/tuning/");
        arity = (Integer) given.getOrDefault("arity", -1);
    }

    static List<Hook> declaredIn(String className) throws IOException {
        ClassNode type = outline(className);
        List<Hook> hooks = new ArrayList<>();
        for (MethodNode method : type.methods) {
            Stream.ofNullable(method.invisibleAnnotations)
                    .flatMap(List::stream)
                    .filter(annotation -> annotation.desc.equals(Type.getDescriptor(Patch.class)))
                    .forEach(patch -> hooks.add(new Hook(type.name, method, patch)));
        }
        return hooks;
    }

    /** A class without its code, and empty if there is none of that name. Reflection would load it unpatched. */
    static ClassNode outline(String className) throws IOException {
        ClassNode type = new ClassNode();
        try (InputStream classFile = ClassLoader.getSystemResourceAsStream(className.replace('.', '/') + ".class")) {
            if (classFile != null) {
                new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
            }
        }
        return type;
    }

    /** The hook's parameters that come from the patched method's receiver and arguments. */
    List<Type> passedParameters(Type methodResult) {
        List<Type> parameters = List.of(Type.getArgumentTypes(descriptor));
        boolean takesOutcome = at == Patch.At.THROW
                || at == Patch.At.CATCH
                || (at == Patch.At.RETURN && methodResult.getSort() != Type.VOID);
        return parameters.subList(Math.min(takesOutcome ? 1 : 0, parameters.size()), parameters.size());
    }

    /** Whether this hook is meant for a method whose receiver and arguments are {@code values}. */
    boolean fits(String methodDescriptor, List<Type> values) {
        List<Type> passed = passedParameters(Type.getReturnType(methodDescriptor));
        if (passed.size() > values.size() || (arity >= 0 && arity != Type.getArgumentCount(methodDescriptor))) {
            return false;
        }
        for (int i = 0; i < passed.size(); i++) {
            boolean anyReference = passed.get(i).equals(Type.getType(Object.class))
                    && values.get(i).getSort() >= Type.ARRAY;
            if (!anyReference && !passed.get(i).equals(values.get(i))) {
                return false;
            }
        }
        return true;
    }
}
