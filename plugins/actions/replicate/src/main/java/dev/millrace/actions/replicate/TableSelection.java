package dev.millrace.actions.replicate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tables that the user's names and patterns mean, and the settings of each. */
final class TableSelection {
  private static final Pattern STAR = Pattern.compile("(?<!\\\\)\\*");
  private static final String POSITIONS = "millrace_positions";
  private static final String HIDDEN =
      " (its user may not read the whole database, and MariaDB hides the tables that are not granted)";

  private record Entry(String pattern, Map<String, Tree> options) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<String> excluded;

  TableSelection(ReplicateAction.Settings settings) {
    excluded = settings.exclude();
    add(settings.tables());
    if (entries.isEmpty()) {
      throw new Refusal("tables", "tables is empty; \"*\" stands for all");
    }
    // What is said of one table comes after, and so overrides, what is said of many.
    entries.sort(Comparator.comparing(entry -> !isPattern(entry.pattern)));
  }

  private void add(Tree given) {
    if (given instanceof Tree.Sequence list) {
      list.items().forEach(this::add);
    } else if (given instanceof Tree.Mapping mapping) {
      mapping.entries().forEach(this::add);
    } else {
      entries.add(new Entry(TableOptions.text(given, "tables"), Map.of()));
    }
  }

  private void add(String pattern, Tree options) {
    if (!(options instanceof Tree.Mapping) && !TableOptions.isNull(options)) {
      throw new Refusal(
          pattern, "the settings of a table are a map, as in orders: {cursor: updated_at}, or {}");
    }
    Map<String, Tree> given = options instanceof Tree.Mapping map ? map.entries() : Map.of();
    TableOptions.of(given, false);
    entries.add(new Entry(pattern, given));
  }

  /** Returns the settings as they are written, before any table is known. */
  List<TableOptions> options() {
    return entries.stream().map(entry -> TableOptions.of(entry.options, false)).toList();
  }

  private static boolean isPattern(String written) {
    return STAR.matcher(written).find();
  }

  /**
   * Returns the tables to copy, in the catalog's order.
   *
   * @param notes gets what the user may have expected and will not get
   */
  List<TableCopy> among(DatabaseTables source, @Nullable String schema, List<String> notes)
      throws SQLException {
    List<DatabaseTables.Listed> all = source.list(schema);
    String hidden = source.mayHideTables(schema) ? HIDDEN : "";
    Map<DatabaseTables.Listed, List<Entry>> chosen = new HashMap<>();
    Set<DatabaseTables.Listed> passed = new LinkedHashSet<>();
    for (Entry entry : entries) {
      List<DatabaseTables.Listed> found = new ArrayList<>(matches(entry.pattern, all));
      if (isPattern(entry.pattern)) {
        found.stream().filter(each -> !isPlain(each)).forEach(passed::add);
        found.removeIf(each -> !isPlain(each) || isOurs(each.name().name()));
      }
      if (found.isEmpty()) {
        throw new Absence(
            entry.pattern,
            "no table of the source matches %s%s; %s"
                .formatted(
                    Failure.quote(entry.pattern),
                    hidden,
                    Refusal.suggest(entry.pattern, all.stream().map(TableCopy::nameOf).toList())));
      }
      found.forEach(each -> chosen.computeIfAbsent(each, absent -> new ArrayList<>()).add(entry));
    }
    Set<TableName> names = new HashSet<>();
    chosen.keySet().forEach(each -> names.add(each.name()));
    // A partition's rows come with its table.
    chosen
        .entrySet()
        .removeIf(
            each ->
                names.contains(each.getKey().root())
                    && each.getValue().stream().allMatch(entry -> isPattern(entry.pattern)));
    exclude(all, chosen.keySet(), passed, notes);
    if (entries.stream().anyMatch(entry -> isPattern(entry.pattern))) {
      String count = chosen.size() == 1 ? "1 table" : chosen.size() + " tables";
      notes.add("matched " + count + " of the source" + hidden);
    }
    passed.removeAll(chosen.keySet());
    noteLeftOut(passed, false, "a pattern takes only plain tables", notes);
    noteLeftOut(passed, true, "there is no column to copy", notes);
    return all.stream()
        .filter(chosen::containsKey)
        .map(each -> new TableCopy(each, merged(requireNonNull(chosen.get(each)))))
        .toList();
  }

  private static boolean isPlain(DatabaseTables.Listed listed) {
    return listed.isTable() && listed.hasColumns();
  }

  private static void noteLeftOut(
      Set<DatabaseTables.Listed> passed, boolean tables, String cause, List<String> notes) {
    String names =
        passed.stream()
            .filter(each -> each.isTable() == tables)
            .map(each -> Failure.quote(TableCopy.nameOf(each)))
            .collect(joining(", "));
    if (!names.isEmpty()) {
      notes.add("left out, since " + cause + ": " + names);
    }
  }

  private void exclude(
      List<DatabaseTables.Listed> all,
      Set<DatabaseTables.Listed> chosen,
      Set<DatabaseTables.Listed> passed,
      List<String> notes) {
    for (String pattern : excluded) {
      List<DatabaseTables.Listed> found = matches(pattern, all);
      if (found.isEmpty()) {
        notes.add("no table of the source matches " + Failure.quote(pattern) + " in exclude");
      }
      found.forEach(chosen::remove);
      found.forEach(passed::remove);
    }
    if (chosen.isEmpty()) {
      throw new Absence("exclude", "exclude leaves no table to copy");
    }
  }

  private static boolean isOurs(String table) {
    return table.equalsIgnoreCase(POSITIONS) || table.startsWith(DatabaseTables.UNFINISHED);
  }

  private static TableOptions merged(List<Entry> entries) {
    Map<String, Tree> given = new HashMap<>();
    boolean isNamed = false;
    for (Entry entry : entries) {
      given.putAll(entry.options);
      isNamed |= entry.options.containsKey("cursor") && !isPattern(entry.pattern);
    }
    TableOptions options = TableOptions.of(given, isNamed);
    if (options.lookBack() != null && !given.containsKey("cursor")) {
      throw new Refusal("look-back", "look-back needs a cursor");
    }
    return options;
  }

  /** A name with a dot may be a table's own, or start with its schema. */
  private static List<DatabaseTables.Listed> matches(
      String written, List<DatabaseTables.Listed> all) {
    List<String> parts =
        Stream.of(STAR.split(written, -1)).map(part -> part.replace("\\*", "*")).toList();
    if (parts.size() == 1) {
      List<DatabaseTables.Listed> atHome = all.stream().filter(each -> each.isHome()).toList();
      return Catalog.match(parts.get(0), atHome, each -> each.name().name())
          .or(() -> Catalog.match(parts.get(0), all, each -> each.name().toString()))
          .stream()
          .toList();
    }
    Predicate<String> fits =
        Pattern.compile(
                parts.stream().map(Pattern::quote).collect(joining(".*")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
            .asMatchPredicate();
    return all.stream()
        .filter(
            each ->
                (each.isHome() && fits.test(each.name().name()))
                    || (written.contains(".") && fits.test(each.name().toString())))
        .toList();
  }
}
