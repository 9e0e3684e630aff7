/**
 * Hop's Script transform, apart from any one language. Each of those is a {@link
 * dev.millrace.hop.scripts.languages.ScriptLanguage}.
 */
@NullMarked
package dev.millrace.hop.scripts.languages;

import org.jspecify.annotations.NullMarked;
