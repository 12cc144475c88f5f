package io.github.mrmaven.worker.engine;

import static io.github.mrmaven.worker.agent.Patch.At.RETURN;

import io.github.mrmaven.protocol.Launch;
import io.github.mrmaven.worker.agent.Patch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A container may run under a number that no account has. Hadoop's login then fails, whatever user it is told. */
public final class AccountHooks {
    private AccountHooks() {}

    @Patch(
            on = "com.sun.security.auth.module.UnixSystem.getUsername",
            at = RETURN,
            reason = "Names an account that has only a number.")
    public static String userName(@Nullable String name) {
        return Objects.requireNonNullElse(name, Launch.UNNAMED_USER);
    }
}
