/** Runs jobs in the ways that a real cluster is entitled to, and watches the contracts that Hadoop relies on. */
@NullMarked
package io.github.mrmaven.worker.shake;

import org.jspecify.annotations.NullMarked;
