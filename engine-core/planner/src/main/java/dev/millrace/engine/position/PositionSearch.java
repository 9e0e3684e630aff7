package dev.millrace.engine.position;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.position.PositionHeader.Line;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds one source's position. A run never starts from the beginning, nor goes on, where only the
 * user can tell which is right.
 *
 * @param targets the tables that get its rows; with none, it is in the folder
 * @param files those that get its rows
 * @param transforms the names of all the pipeline's incremental sources
 */
record PositionSearch(
    PositionIdentity identity,
    List<PositionStore> targets,
    OutputFiles files,
    PositionFolder folder,
    Set<String> transforms) {
  static final String CHOICE =
      "To go on from that position, run `millrace state` with --accept; to start from the beginning, with --reset";

  /**
   * What was found.
   *
   * @param copies those of its own, one in each place
   * @param from the one to go on from, which with a doubt may be another's
   * @param doubt why no run may start, with the remedy
   * @param lostTables those for whose sake it starts again
   * @param emptied the tables that had rows, and now have none
   */
  record Found(
      List<StoredPosition> copies,
      @Nullable StoredPosition from,
      @Nullable String doubt,
      List<String> lostTables,
      List<PositionStore> emptied) {
    static Found inDoubt(List<StoredPosition> copies, StoredPosition from, String doubt) {
      return new Found(copies, from, doubt, List.of(), List.of());
    }

    boolean isUnsettled() {
      return copies.stream().anyMatch(copy -> copy.header().has(Line.UNSETTLED));
    }
  }

  /** Returns one target for each place. */
  List<PositionStore> stores() {
    Map<String, PositionStore> stores = new LinkedHashMap<>();
    targets.forEach(target -> stores.putIfAbsent(target.place(), target));
    return List.copyOf(stores.values());
  }

  List<StoredPosition> all(String prefix) {
    List<StoredPosition> all = new ArrayList<>();
    if (targets.isEmpty()) {
      all.addAll(in(folder, prefix));
    }
    stores().forEach(store -> add(store.find(prefix), store, store.place(), all));
    return all;
  }

  static List<StoredPosition> in(PositionFolder folder, String prefix) {
    List<StoredPosition> all = new ArrayList<>();
    add(folder.find(prefix), null, folder.path().toString(), all);
    return all;
  }

  private static void add(
      Map<String, String> headers,
      @Nullable PositionStore store,
      String place,
      List<StoredPosition> to) {
    headers.forEach(
        (id, text) ->
            to.add(new StoredPosition(id, text, PositionHeader.parse(text, place), store, place)));
  }

  Found find() {
    List<StoredPosition> inFolder = in(folder, identity.prefix());
    Found found = findOwn(inFolder);
    // A database knows nothing of the runs that did without it, and a file may have their rows.
    StoredPosition ahead =
        inFolder.stream()
            .filter(each -> isAhead(each, found.copies()))
            .max(Comparator.comparing(StoredPosition::kept))
            .orElse(null);
    if (ahead == null) {
      return found;
    }
    return Found.inDoubt(
        Stream.concat(found.copies().stream(), Stream.of(ahead)).distinct().toList(),
        ahead,
        "a file that it appends to has the rows up to %s, from a run that wrote to %s. Since then a table has been removed, added, restored or put in another database, and %s has no such position. %s, after emptying any output that would get rows twice"
            .formatted(
                ahead.header().get(Line.SUMMARY),
                ahead.isCopy() ? String.join(" and ", ahead.header().all(Line.TABLE)) : "no table",
                targets.isEmpty() ? "the pipeline" : stores().get(0).place(),
                CHOICE));
  }

  private boolean isAhead(StoredPosition other, List<StoredPosition> own) {
    PositionHeader then = other.header();
    boolean mayReplace =
        own.isEmpty()
            || !other.isCopy()
            || then.agrees(identity.header, Line.TABLE)
            || targets.isEmpty();
    return mayReplace
        && then.has(Line.SUMMARY)
        && files.haveRowsOf(then)
        && then.agrees(identity.header, Line.ENVIRONMENT)
        && identity.otherValuesIn(then).isEmpty()
        && own.stream().allMatch(each -> each.kept().compareTo(other.kept()) < 0);
  }

  private Found findOwn(List<StoredPosition> inFolder) {
    List<StoredPosition> candidates =
        new ArrayList<>(targets.isEmpty() ? List.of() : all(identity.prefix()));
    // It was kept there if the pipeline had no table.
    inFolder.stream().filter(each -> !each.isCopy()).forEach(candidates::add);
    String id =
        candidates.stream()
            .filter(this::mayBeOwn)
            .max(
                Comparator.comparing((StoredPosition each) -> each.id().equals(identity.id))
                    .thenComparing(this::sharesOutputs)
                    .thenComparing(each -> -identity.otherValuesIn(each.header()).size())
                    .thenComparing(StoredPosition::kept))
            .map(StoredPosition::id)
            .orElse(null);
    List<StoredPosition> copies = candidates.stream().filter(each -> each.id().equals(id)).toList();
    if (copies.isEmpty()) {
      return new FormerPositions(this).find();
    }
    StoredPosition from = Collections.max(copies, Comparator.comparing(StoredPosition::kept));
    List<PositionStore> lost = targets.stream().filter(each -> isLost(each, from)).toList();
    if (!lost.isEmpty()
        && !files.areAppended()
        && targets.stream()
            .allMatch(
                each -> lost.contains(each) || each.loading() != PositionStore.Loading.APPENDS)) {
      return new Found(
          copies, null, null, lost.stream().map(PositionStore::table).toList(), List.of());
    }
    PositionDoubts doubts = new PositionDoubts(this, from, lost);
    String doubt = lost.isEmpty() ? doubtAbout(from, copies) : null;
    doubt = doubt == null ? doubts.text() : doubt;
    return new Found(copies, from, doubt, List.of(), doubts.emptied);
  }

  /** A table may have been added to the pipeline since, or taken out. */
  private boolean sharesOutputs(StoredPosition other) {
    List<String> now = identity.header.all(Line.TABLE);
    List<String> then = other.header().all(Line.TABLE);
    return then.isEmpty()
        ? (now.isEmpty() || files.exist())
            && other.header().agrees(identity.header, Line.ENVIRONMENT)
        : !Collections.disjoint(now, then);
  }

  /** Returns whether one of the same source is neither for other outputs nor for other rows. */
  boolean isOwn(StoredPosition other) {
    return other.id().equals(identity.id)
        || (sharesOutputs(other) && identity.otherValuesIn(other.header()).isEmpty());
  }

  /** Outputs that have rows may have got them under another name. */
  private boolean mayBeOwn(StoredPosition other) {
    PositionHeader then = other.header();
    return isOwn(other)
        || (then.has(Line.SUMMARY)
            && (sharesOutputs(other)
                || (!targets.isEmpty()
                    && then.agrees(identity.header, Line.ENVIRONMENT)
                    && !isOfAnotherFile(then)
                    && (files.areAppended()
                        || targets.stream().anyMatch(PositionStore::hasRows)))));
  }

  static boolean isLost(PositionStore target, StoredPosition position) {
    String start = target.table() + " ";
    List<String> stamps = position.header().all(Line.STAMP);
    return position.header().has(Line.SUMMARY)
        && stamps.stream()
            .anyMatch(each -> each.substring(0, each.lastIndexOf(' ') + 1).equals(start))
        && !stamps.contains(start + target.lastStamp().orElse(""));
  }

  private @Nullable String doubtAbout(StoredPosition from, List<StoredPosition> copies) {
    PositionHeader header = from.header();
    for (StoredPosition copy : copies) {
      if (copy.header().has(Line.UNSETTLED)) {
        return "an earlier run ended while it was committing. Its rows up to %s have arrived in %s, and may be missing from its other outputs; the run before had left off at %s. Look at those, and then run `millrace state` with --accept to go on, or with --set or --reset"
            .formatted(
                copy.header().get(Line.SUMMARY), copy.place(), copy.header().get(Line.UNSETTLED));
      } else if (!copy.header().agrees(header, Line.REVISION)) {
        return "its position is %s in %s, and %s in %s, as if one had been restored. %s"
            .formatted(
                header.get(Line.SUMMARY),
                from.place(),
                copy.header().get(Line.SUMMARY),
                copy.place(),
                CHOICE);
      }
    }
    return isOfAnotherFile(header)
            && !(header.filtersNotIn(identity.header).isEmpty()
                && identity.header.filtersNotIn(header).isEmpty())
        ? "%s has the same name, source and tables as this file, and other filters. If the two are different pipelines, rename one; if this one takes its place, run `millrace state` with --accept"
            .formatted(header.get(Line.PATH))
        : null;
  }

  boolean isOfAnotherFile(PositionHeader other) {
    return !other.agrees(identity.header, Line.PATH) && Files.exists(Path.of(other.get(Line.PATH)));
  }

  static String describe(PositionHeader header) {
    return header.get(Line.SOURCE)
        + (header.has(Line.CURSOR) ? " by " + header.get(Line.CURSOR) : "");
  }
}
