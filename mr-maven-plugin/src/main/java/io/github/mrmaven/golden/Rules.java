package io.github.mrmaven.golden;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one output is read and compared. Without a {@code keySeparator} it is a tab. */
public record Rules(
        Order order,
        @Nullable Pattern keySeparator,
        @Nullable BigDecimal tolerance,
        @Nullable Pattern itemSeparator,
        List<Pattern> masks,
        Format format,
        @Nullable String inputFormat) {
    public static final Rules DEFAULT = new Rules(Order.ANY, null, null, null, List.of(), Format.AUTO, null);

    /** Whether the order of rows counts. */
    public enum Order {
        ANY,
        EXACT
    }

    /** What an output's files hold. */
    public enum Format {
        AUTO,
        TEXT,
        BYTES
    }

    Rules inAnyOrder() {
        return new Rules(Order.ANY, keySeparator, tolerance, itemSeparator, masks, format, inputFormat);
    }

    /** With at least this tolerance. */
    public Rules tolerating(BigDecimal least) {
        BigDecimal wider = tolerance == null ? least : tolerance.max(least);
        return new Rules(order, keySeparator, wider, itemSeparator, masks, format, inputFormat);
    }

    /** True if two rows match only when their bytes are equal. */
    boolean isLiteral() {
        return tolerance == null && itemSeparator == null && masks.isEmpty();
    }
}
