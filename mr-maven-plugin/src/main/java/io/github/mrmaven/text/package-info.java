/** Wording that every layer shares: errors for the user, and users' bytes made safe to show. */
@NullMarked
package io.github.mrmaven.text;

import org.jspecify.annotations.NullMarked;
