package io.github.mrmaven.shake;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict of one kind on one scenario.
 *
 * @param name a kind's label, or {@code plain} or {@code combined}
 * @param trial the run that changed the answer, if one did
 * @param cause why it probably did
 * @param notApplicable why the kind could vary nothing, if so
 */
public record Finding(
        String name,
        long millis,
        @Nullable Trial trial,
        String cause,
        @Nullable String notApplicable,
        List<String> warnings) {}
