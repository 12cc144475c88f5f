/** The embedded YARN: its daemons, its containers, and the worker's side of it. */
@NullMarked
package io.github.mrmaven.worker.yarn;

import org.jspecify.annotations.NullMarked;
