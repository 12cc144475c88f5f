/** Watches map and reduce tasks from inside: their failures, their place in the data, the files they leave open. */
@NullMarked
package io.github.mrmaven.worker.task;

import org.jspecify.annotations.NullMarked;
