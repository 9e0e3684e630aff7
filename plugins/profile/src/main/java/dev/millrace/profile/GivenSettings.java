package dev.millrace.profile;

import dev.millrace.api.Refusal;
import dev.millrace.libraries.formats.ValueSettings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks out of an input's settings those that say how its values are written. */
final class GivenSettings {
  private GivenSettings() {}

  static ValueSettings of(Map<String, Object> settings) {
    try {
      return new ValueSettings(
          settings.get("decimal-separator") instanceof String point ? point : null,
          settings.get("thousands-separator") instanceof String group ? group : null,
          words(settings.get("units")),
          words(settings.get("nulls")),
          words(settings.get("true-values")),
          words(settings.get("false-values")),
          settings.get("locale") instanceof String tag
              ? Locale.forLanguageTag(tag.replace('_', '-'))
              : null);
    } catch (Refusal meantOtherwise) {
      // The input has taken them, so they hold a parameter or have another meaning there.
      return ValueSettings.NONE;
    }
  }

  /** Returns the format that the user has chosen for a column, if any. */
  static @Nullable String formatOf(String column, Map<String, Object> settings) {
    return settings.get("fields") instanceof Map<?, ?> fields
            && fields.get(column) instanceof Map<?, ?> entry
            && entry.get("format") instanceof String format
        ? format
        : null;
  }

  private static List<String> words(@Nullable Object setting) {
    if (setting instanceof List<?> list) {
      return list.stream().map(String::valueOf).toList();
    }
    return setting == null ? List.of() : List.of(setting.toString());
  }
}
