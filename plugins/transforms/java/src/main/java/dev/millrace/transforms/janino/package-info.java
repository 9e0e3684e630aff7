/**
 * The {@code java} transform. Janino compiles each field's code to a class while the pipeline is
 * planned.
 */
@NullMarked
package dev.millrace.transforms.janino;

import org.jspecify.annotations.NullMarked;
