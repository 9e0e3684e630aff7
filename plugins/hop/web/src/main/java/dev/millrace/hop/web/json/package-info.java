/**
 * Hop's two JSON outputs. Expressions spell each row's object, and native transforms gather those
 * in fields or in files.
 */
@NullMarked
package dev.millrace.hop.web.json;

import org.jspecify.annotations.NullMarked;
