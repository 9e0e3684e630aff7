/**
 * Hop's transforms that make rows of XML. They parse as {@code xml-input} does, and so have its
 * limits and fetch nothing.
 */
@NullMarked
package dev.millrace.hop.xml.read;

import org.jspecify.annotations.NullMarked;
