package dev.millrace.engine.position;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.position.PositionHeader.Line;
import dev.millrace.engine.position.PositionSearch.Found;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * For a source that has no position, looks for the one that it had before something was changed,
 * renamed or copied.
 */
final class FormerPositions {
  private final PositionSearch search;
  private final PositionIdentity identity;
  private final List<PositionStore> targets;

  FormerPositions(PositionSearch search) {
    this.search = search;
    identity = search.identity();
    targets = search.targets();
  }

  Found find() {
    List<StoredPosition> others = new ArrayList<>(search.all(""));
    others.addAll(ofNeighbours());
    // The sort is stable, so a database's own comes before its copy.
    others.sort(Comparator.comparing(StoredPosition::kept).reversed());
    boolean isPartedAnew =
        others.stream()
            .noneMatch(
                each ->
                    identity.hasNameOf(each) && each.header().agrees(identity.header, Line.PARTED));
    for (StoredPosition other : others) {
      PositionHeader header = other.header();
      boolean mayDouble =
          targets.isEmpty()
              || search.files().haveRowsOf(header)
              || targets.stream().anyMatch(target -> hasRowsOf(target, other));
      Optional<String> change =
          header.has(Line.SUMMARY) && mayDouble
              ? changeSince(other, isPartedAnew)
              : Optional.empty();
      if (change.isPresent()) {
        String doubt =
            "the position %s in %s was kept %s. %s"
                .formatted(
                    header.get(Line.SUMMARY), other.place(), change.get(), PositionSearch.CHOICE);
        return Found.inDoubt(
            others.stream().filter(each -> each.id().equals(other.id())).toList(), other, doubt);
      }
    }
    return new Found(List.of(), null, null, List.of(), List.of());
  }

  private Optional<String> changeSince(StoredPosition other, boolean isPartedAnew) {
    PositionHeader then = other.header();
    PositionHeader now = identity.header;
    boolean sameEnvironment = then.agrees(now, Line.ENVIRONMENT);
    if (!sameEnvironment && then.has(Line.ENVIRONMENT) && now.has(Line.ENVIRONMENT)) {
      return Optional.empty();
    } else if (!identity.hasNameOf(other)) {
      String whose = "for %s in %s, ".formatted(then.get(Line.TRANSFORM), then.get(Line.PIPELINE));
      if (hasGone(then) && (identity.hasSourceOf(other) || overlaps(other))) {
        return Optional.of(whose + "which is no longer there");
      }
      return Optional.of(
              whose
                  + (identity.hasSourceOf(other)
                      ? "which appends the same source's rows"
                      : "which appends the rows of " + PositionSearch.describe(then))
                  + " to the same output, so this pipeline would add them again")
          .filter(text -> wouldDouble(other));
    } else if (identity.hasSourceOf(other)) {
      return Optional.of(
              then.has(Line.ENVIRONMENT)
                  ? "for the environment " + then.get(Line.ENVIRONMENT)
                  : "with no environment")
          .filter(text -> targets.isEmpty() && !other.isCopy());
    }
    List<String> edited = ParameterDefaults.edited(then, now);
    if (!edited.isEmpty() && !search.isOfAnotherFile(then)) {
      return Optional.of(
          "when %s had another default, which chose its rows, and rows that both take would be loaded again"
              .formatted(String.join(" and ", edited)));
    }
    return Optional.of(
            PositionSearch.describe(then).equals(PositionSearch.describe(now))
                ? "when other parameters chose its rows"
                : "for %s, and now it reads %s"
                    .formatted(PositionSearch.describe(then), PositionSearch.describe(now)))
        .filter(
            text ->
                (isPartedAnew || then.agrees(now, Line.PARAMETERS))
                    && !search.isOfAnotherFile(then));
  }

  private boolean hasGone(PositionHeader then) {
    PositionHeader now = identity.header;
    if (then.agrees(now, Line.PIPELINE)) {
      return !search.isOfAnotherFile(then)
          && !search.transforms().contains(then.get(Line.TRANSFORM));
    }
    Path root = Path.of(now.get(Line.PATH));
    for (int up = Path.of(now.get(Line.PIPELINE)).getNameCount(); up > 0; up--) {
      root = requireNonNull(root.getParent());
    }
    return then.agrees(now, Line.PATH)
        || (!search.isOfAnotherFile(then) && !Files.exists(root.resolve(then.get(Line.PIPELINE))));
  }

  /** Returns those of other pipelines in the folder that have appended to the same file. */
  private List<StoredPosition> ofNeighbours() {
    return (search.files().areAppended() ? search.folder().neighbours() : List.<PositionFolder>of())
        .stream()
            .flatMap(folder -> PositionSearch.in(folder, "").stream())
            .filter(each -> !identity.hasNameOf(each) && search.files().haveRowsOf(each.header()))
            .toList();
  }

  /** Two pipelines that each drop rows in their own way may well share a table. */
  private boolean wouldDouble(StoredPosition other) {
    PositionHeader then = other.header();
    PositionHeader now = identity.header;
    return !then.agrees(now, Line.PIPELINE)
        && (then.filtersNotIn(now).isEmpty() || now.filtersNotIn(then).isEmpty())
        && (search.files().haveRowsOf(then)
            || targets.stream()
                .anyMatch(
                    each ->
                        each.loading() == PositionStore.Loading.APPENDS && hasRowsOf(each, other)))
        && overlaps(other);
  }

  private boolean overlaps(StoredPosition other) {
    return identity.otherValuesIn(other).isEmpty() && SourceOverlap.between(identity, other);
  }

  private static boolean hasRowsOf(PositionStore target, StoredPosition other) {
    return other.header().all(Line.TABLE).contains(target.table())
        && !PositionSearch.isLost(target, other);
  }
}
