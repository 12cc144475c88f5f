/** Starts, watches and ends the JVMs that run Hadoop. */
@NullMarked
package io.github.mrmaven.fork;

import org.jspecify.annotations.NullMarked;
