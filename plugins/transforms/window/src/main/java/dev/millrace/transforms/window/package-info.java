/**
 * The {@code window} transform. Its functions see each key's rows one by one; {@code lead} is
 * {@code lag} on a second sweep, from the last row to the first.
 */
@NullMarked
package dev.millrace.transforms.window;

import org.jspecify.annotations.NullMarked;
