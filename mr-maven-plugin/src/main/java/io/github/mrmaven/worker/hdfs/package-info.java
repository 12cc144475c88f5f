/** The JVM of the embedded HDFS. */
@NullMarked
package io.github.mrmaven.worker.hdfs;

import org.jspecify.annotations.NullMarked;
