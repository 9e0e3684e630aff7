/**
 * The index that a plugin's build writes into its jar. It lets the engine find a type without
 * loading a class.
 */
@NullMarked
package dev.millrace.api.index;

import org.jspecify.annotations.NullMarked;
