package dev.millrace.hop.transform;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the settings of native transforms and actions. */
public final class Settings {
  private Settings() {}

  /** Returns a map from keys and values in turn, in that order. A null value is left out. */
  public static Map<String, Object> with(@Nullable Object... keysAndValues) {
    Map<String, Object> settings = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object value = keysAndValues[i + 1];
      if (value != null) {
        settings.put(String.valueOf(keysAndValues[i]), value);
      }
    }
    return settings;
  }

  /** Returns a setting that is false unless it is given. */
  public static @Nullable Boolean onlyIf(boolean value) {
    return value ? Boolean.TRUE : null;
  }

  /** Returns a setting that is true unless it is given. */
  public static @Nullable Boolean unless(boolean value) {
    return value ? null : Boolean.FALSE;
  }
}
