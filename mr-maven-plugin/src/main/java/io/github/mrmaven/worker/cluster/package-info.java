/** The cluster engine: reaching a real cluster, and keeping to our own folders on it. */
@NullMarked
package io.github.mrmaven.worker.cluster;

import org.jspecify.annotations.NullMarked;
