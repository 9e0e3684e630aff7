/**
 * The {@code javascript} transform. Rhino compiles the script once, and each copy runs it in a
 * frozen scope of its own.
 */
@NullMarked
package dev.millrace.transforms.javascript;

import org.jspecify.annotations.NullMarked;
