/** A forked JVM as a process: its folder, its end, and the drivers' attempts to end it. */
@NullMarked
package io.github.mrmaven.worker.process;

import org.jspecify.annotations.NullMarked;
