package dev.millrace.libraries.formats;

import dev.millrace.api.data.Type;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about how values are written.
 *
 * @param format a pattern of {@link java.time.format.DateTimeFormatter}, or for writing a number,
 *     of {@link java.text.DecimalFormat}
 * @param zone where the clocks show an instant as a date and a time
 * @param numbers the separators in numbers
 */
public record Style(@Nullable String format, @Nullable ZoneId zone, NumberNotation numbers) {
  /** Nothing is said, so values are written as {@link Type#print} does. */
  public static final Style STANDARD = new Style(null, null, NumberNotation.STANDARD);

  /** Makes a style with the standard separators. */
  public Style(@Nullable String format, @Nullable ZoneId zone) {
    this(format, zone, NumberNotation.STANDARD);
  }
}
