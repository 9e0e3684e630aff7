/**
 * The {@code csv-input} transform. One serial step finds each file's header and cuts the rest into
 * splits of whole rows; copies scan the splits and parse them a column at a time.
 */
@NullMarked
package dev.millrace.transforms.csvinput;

import org.jspecify.annotations.NullMarked;
