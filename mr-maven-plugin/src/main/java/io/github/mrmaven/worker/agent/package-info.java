/** The Java agent that calls our hooks from a few methods of Hadoop and the JDK. Settings could not do this: drivers override them, and Hadoop has none for watching a task or for surviving an exit. */
@NullMarked
package io.github.mrmaven.worker.agent;

import org.jspecify.annotations.NullMarked;
