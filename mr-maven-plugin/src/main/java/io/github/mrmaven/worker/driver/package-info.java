/** Runs drivers as if each had a JVM of its own, and follows every job that they submit. */
@NullMarked
package io.github.mrmaven.worker.driver;

import org.jspecify.annotations.NullMarked;
