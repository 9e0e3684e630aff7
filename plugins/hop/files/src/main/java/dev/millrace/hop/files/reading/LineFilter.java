package dev.millrace.hop.files.reading;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;

/** A test that keeps or drops lines. */
public record LineFilter(
    @Doc("The text to look for.") String text,
    @Default("-1")
        @Doc("Where it must stand, from 0, in any case. Without it: anywhere, in the same case.")
        int position,
    @Default("false") @Doc("Whether only lines that match are kept. If not, those are dropped.")
        boolean positive,
    @Default("false") @Doc("Whether the file ends at the line that is dropped.") boolean stop) {

  boolean matches(String line) {
    return !text.isEmpty()
        && (position < 0
            ? line.contains(text)
            : line.regionMatches(true, position, text, 0, text.length()));
  }
}
