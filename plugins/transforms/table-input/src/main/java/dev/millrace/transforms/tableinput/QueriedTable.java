package dev.millrace.transforms.tableinput;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The table that an input reads, spelt in one way.
 *
 * @param condition the rest of a query, if that may leave some of the table's rows out
 */
record QueriedTable(String name, String condition) {
  private static final Pattern QUERY =
      Pattern.compile("(?is)select\\s.*?\\sfrom\\s+((?:\"[^\"]*\"|`[^`]*`|[\\p{L}\\w$.])++)(.*)");

  /** Takes a table's name, or a query, which counts as reading the one after its first from. */
  static QueriedTable of(String text) {
    Matcher query = QUERY.matcher(text.strip());
    if (!query.matches()) {
      return new QueriedTable(plain(text.strip()), "");
    }
    return new QueriedTable(
        plain(query.group(1)),
        query
            .group(2)
            .replaceAll("\\s+", " ")
            .replaceFirst("(?i)( ?; ?| order by [^()']*| )$", "")
            .replaceFirst("(?i)^( as)? (?!where\\b)\\w+( |$)", " ")
            .strip());
  }

  private static String plain(String table) {
    return table
        .toLowerCase(Locale.ROOT)
        .replaceAll("[\"`]", "")
        .replaceFirst("^(public|main)\\.", "");
  }
}
