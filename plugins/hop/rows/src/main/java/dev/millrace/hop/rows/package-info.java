/**
 * Translators for the transforms of Hop that filter, sort, group and join rows. {@code Keys} makes
 * native transforms compare values as Hop does, and {@code Condition} writes its conditions.
 */
@NullMarked
package dev.millrace.hop.rows;

import org.jspecify.annotations.NullMarked;
