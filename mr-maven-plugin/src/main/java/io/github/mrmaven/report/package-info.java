/** Tells the user what happened: on the console, in Surefire's XML, and on an HTML page. */
@NullMarked
package io.github.mrmaven.report;

import org.jspecify.annotations.NullMarked;
