/** What crosses the boundary between Maven and a forked JVM. It depends on the JDK alone. */
@NullMarked
package io.github.mrmaven.protocol;

import org.jspecify.annotations.NullMarked;
