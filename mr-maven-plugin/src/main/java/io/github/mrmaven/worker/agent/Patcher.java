package io.github.mrmaven.worker.agent;

import static java.util.Objects.requireNonNull;

import io.github.mrmaven.protocol.HookSet;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Loads every class that a hook names, patches it on the way, and steps aside, so other classes load at full speed. */
public final class Patcher implements ClassFileTransformer {
    private final Map<String, Set<Hook>> hooksByType = new LinkedHashMap<>();
    /** Each is a hook and one of its targets. */
    private final Set<List<Object>> applied = new HashSet<>();

    /** Those that were patched as they loaded. */
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    private Patcher() {}

    /** Patches the targets of the {@code added} sets. A class starts afresh, so it needs its {@code earlier} hooks again. */
    public static void install(String added, String earlier, Instrumentation instrumentation)
            throws IOException, UnmodifiableClassException {
        Patcher patcher = new Patcher();
        Map<String, ClassNode> outlines = new HashMap<>();
        Set<String> types = new LinkedHashSet<>();
        List<HookSet> addedSets = HookSet.named(added);
        for (HookSet set : HookSet.named(added + "," + earlier)) {
            for (Hook hook : hasFields(set, outlines) ? Hook.declaredIn(set.className()) : List.<Hook>of()) {
                for (Hook.Target target : hook.targets) {
                    patcher.hooksByType
                            .computeIfAbsent(target.type(), unused -> new LinkedHashSet<>())
                            .add(hook);
                    if (addedSets.contains(set)) {
                        types.add(target.type());
                    }
                }
            }
        }
        instrumentation.addTransformer(patcher, true);
        for (String type : types) {
            patcher.patch(type, instrumentation);
        }
        instrumentation.removeTransformer(patcher);
    }

    /** False only for tuning, which is then left out. */
    private static boolean hasFields(HookSet set, Map<String, ClassNode> outlines) throws IOException {
        for (PrivateField needed : Arrays.stream(PrivateField.values())
                .filter(field -> field.users.contains(set))
                .toList()) {
            ClassNode owner =
                    outlines.containsKey(needed.owner) ? outlines.get(needed.owner) : Hook.outline(needed.owner);
            outlines.put(needed.owner, owner);
            if (owner.fields.stream().noneMatch(field -> field.name.equals(needed.field))) {
                if (!set.isTuning()) {
                    refuse(needed.owner + "." + needed.field);
                }
                return false;
            }
        }
        return true;
    }

    private static void refuse(String member) {
        System.err.println("The plugin does not support this Hadoop or JDK: it has no " + member
                + " of the form needed. Use versions that docs/versions.md lists.");
        Runtime.getRuntime().halt(1);
    }

    private void patch(String type, Instrumentation instrumentation) throws UnmodifiableClassException {
        try {
            Class<?> loaded = Class.forName(type, false, ClassLoader.getSystemClassLoader());
            if (!seen.contains(type)) {
                instrumentation.retransformClasses(loaded);
            }
        } catch (ClassNotFoundException absent) {
            // Reported below, unless all its hooks are optional.
        }
        for (Hook hook : requireNonNull(hooksByType.get(type))) {
            hook.targets.stream()
                    .filter(target ->
                            target.type().equals(type) && !hook.optional && !applied.contains(List.of(hook, target)))
                    .forEach(target -> refuse(type + "." + target.method()));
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
        Set<Hook> hooks = hooksByType.get(type);
        if (hooks == null) {
            return null;
        }
        seen.add(type);
        boolean inJdk = loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        Set<List<Object>> fitted = new HashSet<>();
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
                            Optional<Hook.Target> target = hook.targets.stream()
                                    .filter(any -> any.names(type, method))
                                    .findFirst();
                            if (target.isPresent()
                                    && (access & Opcodes.ACC_BRIDGE) == 0
                                    && hook.fits(descriptor, values)) {
                                visitor =
                                        new HookedMethod(visitor, hook, values, Type.getReturnType(descriptor), inJdk);
                                fitted.add(List.of(hook, target.get()));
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
