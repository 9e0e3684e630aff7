/**
 * What the settings records say about themselves, for people as a reference and for editors as a
 * JSON Schema.
 */
@NullMarked
package dev.millrace.cli.reference;

import org.jspecify.annotations.NullMarked;
