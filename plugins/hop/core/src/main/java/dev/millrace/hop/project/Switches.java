package dev.millrace.hop.project;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import java.util.Map;
import java.util.TreeMap;

/** The variables that change how Hop itself computes. Translations assume that none is in use. */
public final class Switches {
  private static final String OFF = "|n|no|false";

  /** For each, the values that change nothing. */
  private static final Map<String, String> HARMLESS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("HOP_EMPTY_STRING_DIFFERS_FROM_NULL", OFF),
              Map.entry("HOP_LENIENT_STRING_TO_NUMBER_CONVERSION", OFF),
              Map.entry("HOP_AGGREGATION_MIN_NULL_IS_VALUED", OFF),
              Map.entry("HOP_AGGREGATION_ALL_NULLS_ARE_ZERO", OFF),
              Map.entry("HOP_ALLOW_EMPTY_FIELD_NAMES_AND_TYPES", OFF),
              Map.entry("HOP_JSON_INPUT_INCLUDE_NULLS", "|y|yes|true"),
              Map.entry("HOP_DEFAULT_INTEGER_FORMAT", ""),
              Map.entry("HOP_DEFAULT_NUMBER_FORMAT", ""),
              Map.entry("HOP_DEFAULT_BIGNUMBER_FORMAT", ""),
              Map.entry("HOP_DEFAULT_DATE_FORMAT", "|(?-i:yyyy/MM/dd HH:mm:ss\\.SSS)"),
              Map.entry("HOP_DEFAULT_TIMESTAMP_FORMAT", "|(?-i:yyyy/MM/dd HH:mm:ss\\.S{9})"),
              Map.entry("user.timezone", "|(Etc/)?(UTC|GMT)"),
              Map.entry("user.language", "|en"),
              Map.entry("file.encoding", "|UTF-?8")));

  private Switches() {}

  /** Throws {@link Unsupported} if one is in use. */
  public static void refuseAny(Map<String, String> variables) {
    HARMLESS.forEach(
        (name, harmless) -> {
          String value = variables.getOrDefault(name, "").strip();
          if (!value.matches("(?i)" + harmless)) {
            throw new Unsupported("the variable " + name + " = " + Failure.quote(value));
          }
        });
  }
}
