package io.github.mrmaven.worker.agent;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loads every class that a hook names, patches it on the way, and steps aside, so other classes load at full speed. */
public final class Patcher implements ClassFileTransformer {
    private static final String WORKER_PACKAGE = "io.github.mrmaven.worker.";

    private final Map<String, List<Hook>> hooksByType = new LinkedHashMap<>();
    private final Set<String> applied = new HashSet<>();

    private Patcher() {}

    public static void install(String hookClasses, Instrumentation instrumentation)
            throws IOException, UnmodifiableClassException {
        Patcher patcher = new Patcher();
        for (String hookClass : hookClasses.split(",", -1)) {
            for (Hook hook : Hook.declaredIn(WORKER_PACKAGE + hookClass)) {
                for (String type : hook.types) {
                    patcher.hooksByType
                            .computeIfAbsent(type, unused -> new ArrayList<>())
                            .add(hook);
                }
            }
        }
        instrumentation.addTransformer(patcher, true);
        for (String type : patcher.hooksByType.keySet()) {
            patcher.patch(type, instrumentation);
        }
        instrumentation.removeTransformer(patcher);
    }

    private void patch(String type, Instrumentation instrumentation) throws UnmodifiableClassException {
        try {
            Class<?> loaded = Class.forName(type, false, ClassLoader.getSystemClassLoader());
            if (loaded.getClassLoader() == null) {
                instrumentation.retransformClasses(loaded);
            }
        } catch (ClassNotFoundException absent) {
            // Reported below, unless all its hooks are optional.
        }
        for (Hook hook : requireNonNull(hooksByType.get(type))) {
            if (!hook.optional && !applied.contains(type + hook.name)) {
                System.err.println("The plugin does not support this Hadoop or JDK: it has no " + type + "."
                        + hook.methods.get(0) + " of the form needed. Use versions that docs/versions.md lists.");
                Runtime.getRuntime().halt(1);
            }
        }
    }

    @Override
    @SuppressWarnings("NullAway") // Null means unchanged; the plugin descriptor's parser can't read a nullable array.
    public byte[] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            ProtectionDomain domain,
            byte[] classFile) {
        String type = String.valueOf(name).replace('/', '.');
        List<Hook> hooks = hooksByType.get(type);
        if (hooks == null) {
            return null;
        }
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        Set<String> fitted = new HashSet<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor visitor = super.visitMethod(access, method, descriptor, signature, exceptions);
                        List<Type> values = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
                        if ((access & Opcodes.ACC_STATIC) == 0) {
                            values.add(0, Type.getObjectType(reader.getClassName()));
                        }
                        for (Hook hook : hooks) {
                            if ((access & Opcodes.ACC_BRIDGE) == 0 && hook.fits(method, descriptor, values)) {
                                visitor = new HookedMethod(
                                        visitor, hook, values, Type.getReturnType(descriptor), loader == null);
                                fitted.add(type + hook.name);
                            }
                        }
                        return visitor;
                    }
                },
                0);
        byte[] patched = writer.toByteArray();
        applied.addAll(fitted);
        return patched;
    }
}
