/** Local files as the plugin treats them: listed in a stable order, known by content, replaced in one step. */
@NullMarked
package io.github.mrmaven.files;

import org.jspecify.annotations.NullMarked;
