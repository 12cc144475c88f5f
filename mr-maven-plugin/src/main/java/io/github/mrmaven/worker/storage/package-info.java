/** Moves a scenario's files between the project and HDFS. */
@NullMarked
package io.github.mrmaven.worker.storage;

import org.jspecify.annotations.NullMarked;
