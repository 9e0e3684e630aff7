package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.Refusal;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Secrets;
import dev.millrace.hop.project.Variables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Turns Hop's SQL into a native setting. A string with variables in it becomes a bound value where
 * the database takes one, a variable that is a plain name or number stays a parameter, and any
 * other is written out. Nothing else is taken for a native {@code :NAME}.
 */
final class HopSql {
  /** Stands around the number of a part that is already native, until the rest has been escaped. */
  private static final String KEPT = "\0";

  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*|-?\\d+(\\.\\d+)?");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([\\p{L}_][\\p{L}\\p{N}_.-]*)}");
  private static final Pattern BOUND = Pattern.compile("\\$\\{([\\p{L}_][\\p{L}\\p{N}_]*)}");

  /** The words after which every database takes a value in place of a string. */
  private static final Pattern BEFORE_VALUE =
      Pattern.compile("(?i)[=<>(,|]|like|ilike|between|and|or|when|then|else|select");

  /** Replaces the markers for a row's values. */
  @FunctionalInterface
  interface Markers {
    /**
     * Returns the native SQL for one of the {@linkplain SqlText#pieces pieces}, if it is a marker.
     * It sees them all, in order.
     */
    Optional<String> replace(String piece);
  }

  private final Rdbms database;
  private final Variables variables;
  private final Collection<String> fields;
  private final boolean inWorkflow;
  private final List<Live> kept = new ArrayList<>();
  private final Map<String, Live> texts = new LinkedHashMap<>();

  private HopSql(Rdbms database, Collection<String> fields, boolean inWorkflow) {
    this.database = database;
    this.variables = database.site.variables();
    this.fields = fields;
    this.inWorkflow = inWorkflow;
  }

  /** Starts on a transform's SQL, in which some fields would hide parameters of the same names. */
  static HopSql ofTransform(Rdbms database, Collection<String> fields) {
    return new HopSql(database, fields, false);
  }

  static HopSql ofAction(Rdbms database) {
    return new HopSql(database, List.of(), true);
  }

  /** Returns an action, after the one that puts its strings together if they need that. */
  List<ActionTranslator.NativeAction> action(Map<String, Object> settings) {
    ActionTranslator.NativeAction sql = new ActionTranslator.NativeAction("sql", settings);
    return texts.isEmpty()
        ? List.of(sql)
        : List.of(new ActionTranslator.NativeAction("set", with("parameters", texts)), sql);
  }

  Live translate(String sql, boolean substitutes) {
    return translate(sql, substitutes, piece -> Optional.empty());
  }

  Live translate(String sql, boolean substitutes, Markers markers) {
    if (sql.contains(KEPT)) {
      throw new Refusal("the SQL holds the character NUL");
    }
    StringBuilder escaped = new StringBuilder();
    List<String> pieces = SqlText.pieces(substitutes ? substituted(sql) : sql, database.vendor);
    for (int at = 0; at < pieces.size(); at++) {
      String piece = pieces.get(at);
      boolean looksBound =
          piece.equals(":")
              && at + 1 < pieces.size()
              && pieces.get(at + 1).matches("(?s)[\\p{L}_\"\0].*");
      escaped.append(markers.replace(piece).orElse(looksBound ? "\\:" : piece));
    }
    String[] parts = escaped.toString().strip().split(KEPT, -1);
    return Live.of(
        IntStream.range(0, parts.length)
            .mapToObj(at -> at % 2 == 0 ? parts[at] : kept.get(Integer.parseInt(parts[at])))
            .toArray());
  }

  private String substituted(String sql) {
    StringBuilder result = new StringBuilder();
    String verb = "";
    String before = "";
    for (String piece : SqlText.pieces(sql, database.vendor)) {
      if (!SqlText.matters(piece)) {
        result.append(piece);
        continue;
      }
      verb = piece.equals(";") ? "" : verb.isEmpty() ? piece : verb;
      boolean isValue =
          piece.length() > 1
              && piece.startsWith("'")
              && BEFORE_VALUE.matcher(before).matches()
              && verb.matches("(?i)select|insert|update|delete|merge|with");
      result.append(isValue ? bound(piece).orElseGet(() -> written(piece)) : written(piece));
      before = piece;
    }
    return result.toString();
  }

  private Optional<String> bound(String string) {
    String text = string.substring(1, string.length() - 1);
    // A value with quotes in it is meant as SQL, as a list for "in" is.
    if (!VARIABLE.matcher(text).find() || variables.peek(text).matches("(?s).*['\\\\].*")) {
      return Optional.empty();
    }
    Matcher whole = BOUND.matcher(text);
    if (whole.matches()
        && !fields.contains(whole.group(1))
        && variables.live(text).text().equals(text)) {
      return Optional.of(keep(new Live(":" + whole.group(1))));
    }
    if (!inWorkflow) {
      return Optional.empty();
    }
    String name = "SQL_TEXT_" + (texts.size() + 1);
    texts.put(name, variables.live(text));
    return Optional.of(keep(new Live(":" + name)));
  }

  private String written(String piece) {
    StringBuilder result = new StringBuilder();
    int at = 0;
    for (MatchResult variable : VARIABLE.matcher(piece).results().toList()) {
      String name = variable.group(1);
      boolean stays =
          variables.isSet(name)
              ? PLAIN.matcher(variables.peek(variable.group())).matches()
                  || (database.site.terms().isKept() && Secrets.isNamedLikeOne(name))
              : inWorkflow;
      if (stays) {
        result
            .append(variables.fixed(piece.substring(at, variable.start())))
            .append(keep(variables.live(variable.group())));
        at = variable.end();
      }
    }
    return result + variables.fixed(piece.substring(at));
  }

  private String keep(Live part) {
    kept.add(part);
    return KEPT + (kept.size() - 1) + KEPT;
  }
}
