/**
 * The {@code csv-output} transform. Copies print batches as UTF-8, and one writer puts them in
 * order after the header.
 */
@NullMarked
package dev.millrace.transforms.csvoutput;

import org.jspecify.annotations.NullMarked;
