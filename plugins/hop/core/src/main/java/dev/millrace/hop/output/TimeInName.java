package dev.millrace.hop.output;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Sql;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;

/** The time of the run, in the name of an output's file. */
public final class TimeInName {
  private TimeInName() {}

  /**
   * Returns that part of the name. A saved translation cannot hold the time, and takes it from a
   * field.
   *
   * @param mask empty for no time
   * @param splitBy gets that field, with its expression
   */
  public static String of(String mask, Site site, String field, Map<String, String> splitBy) {
    if (mask.isEmpty()) {
      return "";
    } else if (!site.terms().isKept()) {
      return Masks.of(mask, "").print(LocalDateTime.now(ZoneOffset.UTC));
    } else if (!mask.matches("[\\w'-]+(\\.[\\w'-]+)*")) {
      throw new Unsupported("converting a file name with a time in the format " + mask);
    }
    splitBy.put(field, call("hop_text", "now() at time zone 'UTC'", Sql.text(mask)));
    return "{" + field + "}";
  }
}
