package dev.millrace.engine.position;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.position.PositionHeader.Line;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which going on from a position could leave an output without some earlier rows. */
final class PositionDoubts {
  final List<PositionStore> emptied;
  private final List<String> reasons = new ArrayList<>();
  private final StoredPosition from;

  PositionDoubts(PositionSearch search, StoredPosition from, List<PositionStore> lost) {
    this.from = from;
    PositionHeader then = from.header();
    PositionHeader now = search.identity().header;
    emptied =
        search.targets().stream()
            .filter(each -> !lost.contains(each) && isEmptied(each, then))
            .toList();
    List<String> others = search.identity().otherValuesIn(then);
    if (!others.isEmpty()) {
      reasons.add(
          "%s had another value then, and may decide which rows are loaded (--reset gives this value a position of its own, and after --accept all values share one)"
              .formatted(String.join(" and ", others)));
    }
    // A filter that is added leaves out only more.
    List<String> changed = then.filtersNotIn(now);
    if (!changed.isEmpty()) {
      reasons.add(
          "%s has been changed or removed, which may let more rows pass, and earlier ones that would pass now are not taken"
              .formatted(String.join(" and ", changed)));
    }
    List<String> failing = then.piecesNotIn(now, Line.FAILING);
    if (!failing.isEmpty()) {
      reasons.add(
          "%s has been changed or removed, or errors are no longer read, and earlier rows that went to errors and would pass now are not taken"
              .formatted(String.join(" and ", failing)));
    }
    List<String> reread = now.differingFrom(then, Line.READING);
    if (!reread.isEmpty()) {
      reasons.add(
          "the settings of %s have been changed in %s, and earlier rows that would be loaded now are not taken"
              .formatted(now.get(Line.TRANSFORM), String.join(" and ", reread)));
    }
    if (changed.isEmpty() && failing.isEmpty()) {
      List<String> remade = now.differingFrom(then, Line.MAKERS);
      if (!remade.isEmpty()) {
        reasons.add(
            "the field %s gets its value in another way, and earlier rows that would pass now are not taken"
                .formatted(String.join(" and ", remade)));
      }
      List<String> widened = OutputRoutes.widened(then, now);
      if (!widened.isEmpty()) {
        reasons.add(
            "the way by which rows reach %s has been changed, in a `from`, a case, a `mode`, a `send` or the readers that share rows, so that it may get other rows, and earlier ones that would pass now are not taken"
                .formatted(String.join(" and ", widened)));
      }
    }
    for (String table : now.all(Line.TABLE)) {
      if (!then.all(Line.TABLE).contains(table)) {
        reasons.add(
            "%s was not among its outputs then, and lacks the earlier rows unless it has only been renamed"
                .formatted(table.isEmpty() ? "its SQL" : "the table " + table));
      }
    }
    lost.forEach(each -> reasons.add("the table %s has been dropped".formatted(each.table())));
    for (PositionStore table : emptied) {
      reasons.add(
          "the table %s has been emptied (after --accept it counts as a staging table, and is not asked about again)"
              .formatted(table.table()));
    }
  }

  private static boolean isEmptied(PositionStore target, PositionHeader then) {
    return then.has(Line.FILLED)
        && !target.hasRows()
        && target.lastStamp().filter(then.all(Line.FILLED)::contains).isPresent()
        && target.find(stagingId(target)).isEmpty();
  }

  /** Returns the id of the entry which says that a table is emptied on purpose. */
  static String stagingId(PositionStore target) {
    return "staging-" + PositionIdentity.hash(List.of(target.table()));
  }

  /** Returns them all, since one choice settles them all, with the remedy. */
  @Nullable String text() {
    return reasons.isEmpty() || !from.header().has(Line.SUMMARY)
        ? null
        : "the position in %s is %s, but %s. %s, after emptying any output that would get rows twice"
            .formatted(
                from.place(),
                from.header().get(Line.SUMMARY),
                String.join("; and ", reasons),
                PositionSearch.CHOICE);
  }
}
