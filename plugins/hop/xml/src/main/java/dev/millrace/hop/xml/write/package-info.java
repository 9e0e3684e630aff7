/**
 * Transforms that make XML text as Hop spells it. They open no file: a native output writes the
 * text.
 */
@NullMarked
package dev.millrace.hop.xml.write;

import org.jspecify.annotations.NullMarked;
