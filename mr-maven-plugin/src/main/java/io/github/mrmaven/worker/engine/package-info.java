/** Makes the project's Hadoop client use the embedded engine, whatever a driver or a site file asks for. */
@NullMarked
package io.github.mrmaven.worker.engine;

import org.jspecify.annotations.NullMarked;
