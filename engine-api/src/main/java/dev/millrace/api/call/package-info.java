/** How one file runs another, and the values and rows that pass between them. */
@NullMarked
package dev.millrace.api.call;

import org.jspecify.annotations.NullMarked;
