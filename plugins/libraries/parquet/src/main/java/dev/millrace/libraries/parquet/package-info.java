/**
 * What reading and writing Parquet share. This plugin also bundles parquet-java's encodings and
 * file structures, once for both.
 */
@NullMarked
package dev.millrace.libraries.parquet;

import org.jspecify.annotations.NullMarked;
