/**
 * Hop's three HTTP clients. Expressions put each row's request together, and the native {@code
 * http} sends it.
 */
@NullMarked
package dev.millrace.hop.web.requests;

import org.jspecify.annotations.NullMarked;
