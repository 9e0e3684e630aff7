package dev.millrace.engine.position;

import dev.millrace.api.incremental.Position;
import dev.millrace.engine.file.FileOverlap;
import dev.millrace.engine.position.PositionHeader.Line;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sees that two sources which are written differently give some of the same rows. */
final class SourceOverlap {
  private static final String IN = " in ";

  private SourceOverlap() {}

  /** Notes the table of a source that is a table or a query, then "in" and its database. */
  static void addTable(PositionHeader header, String source) {
    int end = source.lastIndexOf(IN);
    if (end < 0) {
      return;
    }
    String table = source.substring(0, end).strip();
    String rest = "";
    Matcher query =
        Pattern.compile("(?is)select\\s.*?\\sfrom\\s+((?:\"[^\"]*\"|`[^`]*`|[\\p{L}\\w$.])++)(.*)")
            .matcher(table);
    if (query.matches()) {
      table = query.group(1);
      rest =
          query
              .group(2)
              .replaceAll("\\s+", " ")
              .replaceFirst("(?i)( ?; ?| order by [^()']*| )$", "")
              .replaceFirst("(?i)^( as)? (?!where\\b)\\w+( |$)", " ")
              .strip();
    }
    table =
        table
            .toLowerCase(Locale.ROOT)
            .replaceAll("[\"`]", "")
            .replaceFirst("^(public|main)\\.", "");
    header.add(Line.READS, PositionIdentity.hash(List.of(table, source.substring(end))));
    header.add(Line.CONDITION, rest.isEmpty() ? null : PositionIdentity.hash(List.of(rest)));
  }

  /** Queries that each have a condition of their own may well take different rows of a table. */
  static boolean between(PositionIdentity identity, StoredPosition other) {
    PositionHeader now = identity.header;
    PositionHeader then = other.header();
    if (then.agrees(now, Line.DIGEST)) {
      return true;
    } else if (now.has(Line.CURSOR) || then.has(Line.CURSOR)) {
      return now.has(Line.READS)
          && then.agrees(now, Line.READS)
          && (!then.has(Line.CONDITION)
              || !now.has(Line.CONDITION)
              || then.agrees(now, Line.CONDITION));
    }
    Position loaded = other.read();
    return loaded != null && FileOverlap.between(identity.source, then.get(Line.SOURCE), loaded);
  }
}
