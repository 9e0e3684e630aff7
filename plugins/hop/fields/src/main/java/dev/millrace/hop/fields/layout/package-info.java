/** Transforms that pick, rename and convert fields, or copy one to another. */
@NullMarked
package dev.millrace.hop.fields.layout;

import org.jspecify.annotations.NullMarked;
