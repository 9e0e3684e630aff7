package dev.millrace.engine.position;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.incremental.CursorValues;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.position.PositionHeader.Line;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One source's position, during one run. */
public final class KeptPosition implements PositionKeeper {
  /** PostgreSQL's locks end with the commit, so the last run may still be settling. */
  private static final int LOOKS_AT_UNSETTLED = 10;

  private static final long PAUSE_NANOS = 200_000_000;

  final Positions.Declared declared;

  /** Null in a test, where there is no position. */
  private @Nullable Supplier<PositionSearch> wiring;

  private List<PositionStore> targets = List.of();
  private @Nullable PositionSearch search;
  private PositionSearch.@Nullable Found found;
  private @Nullable Position last;
  private boolean isRead;
  private @Nullable String before;
  private @Nullable String key;

  volatile @Nullable Position next;
  volatile boolean moved;
  volatile boolean committed;

  /** The user has chosen to go on in spite of a doubt. */
  volatile boolean isAccepted;

  /** Its pipeline has failed. */
  volatile boolean withdrawn;

  volatile boolean ended;

  KeptPosition(Positions.Declared declared) {
    this.declared = declared;
  }

  void wire(List<PositionStore> tables, Supplier<PositionSearch> later) {
    targets = tables;
    wiring = later;
  }

  public String transform() {
    return declared.transform();
  }

  synchronized PositionSearch search() {
    if (search == null) {
      search = requireNonNull(wiring).get();
    }
    return search;
  }

  synchronized PositionSearch.Found found() {
    if (found == null) {
      PositionSearch.Found now = search().find();
      for (int look = 1; now.isUnsettled() && look < LOOKS_AT_UNSETTLED; look++) {
        LockSupport.parkNanos(PAUSE_NANOS);
        now = search().find();
      }
      found = now;
      before = summary(now.from());
    }
    return found;
  }

  private static @Nullable String summary(@Nullable StoredPosition position) {
    return position == null || !position.header().has(Line.SUMMARY)
        ? null
        : position.header().get(Line.SUMMARY);
  }

  /** Reads it. Later, an output may be using the connection. */
  synchronized @Nullable Position read() {
    if (!isRead && wiring != null) {
      StoredPosition from = found().from();
      last = from == null ? null : from.read();
      isRead = true;
    }
    return last;
  }

  /** Lets go of details that many children would otherwise hold until the commit. */
  synchronized void end() {
    ended = true;
    last = null;
  }

  @Nullable String doubt() {
    String pending = pending();
    String doubt = pending != null ? pending : found().doubt();
    return doubt != null ? doubt : search().files().doubtAfter(found()).orElse(null);
  }

  private @Nullable String pending() {
    Path pending = search().folder().pending(search().identity().id);
    Path file = search().folder().file(search().identity().id);
    return targets.isEmpty() && Files.exists(pending) && !PositionCommit.isSame(pending, file)
        ? "an earlier run ended while it was committing, and this one could add the same rows again. If its rows have arrived, rename %s to %s; if not, delete it"
            .formatted(pending, file.getFileName())
        : null;
  }

  /** Returns where a workflow notes which of its files are not done, unless a table gets them. */
  public Optional<Path> receipts() {
    return wiring == null || !targets.isEmpty()
        ? Optional.empty()
        : Optional.of(search().folder().file(search().identity().id + ".receipts"));
  }

  @Override
  public Optional<Position> expected() {
    return declared.owner().expected(this);
  }

  @Override
  public void readsFrom(String table, String condition) {
    declared
        .reading()
        .add(Line.READS, PositionIdentity.hash(List.of(table)))
        .add(
            Line.CONDITION, condition.isEmpty() ? null : PositionIdentity.hash(List.of(condition)));
  }

  @Override
  public Optional<Position> last(Context context) {
    return Optional.ofNullable(read());
  }

  @Override
  public void move(Position position, Context context) throws Exception {
    keep(position, context);
  }

  /** Like {@link #move}, where null is the beginning. */
  public void keep(@Nullable Position position, Context context) throws Exception {
    if (!context.isDryRun()) {
      next = position;
      moved = true;
      for (PositionStore target : targets) {
        target.join(context);
      }
      PositionCommit commit = declared.owner().commitOf(this);
      context.shared(commit, PositionCommit.class, () -> commit);
    }
  }

  @Override
  public boolean feedsAppend() {
    return targets.stream().anyMatch(each -> each.loading() == PositionStore.Loading.APPENDS);
  }

  @Override
  public boolean feedsOnlyMerges() {
    return !targets.isEmpty() && !feedsAppend();
  }

  /**
   * Returns the last position with another value.
   *
   * @throws Refusal if the source has no cursor, or the value is not of its type
   */
  public Position withValue(String text) {
    Field cursor = declared.cursor();
    if (cursor == null) {
      throw new Refusal(transform() + " has no cursor, so its position can only be reset");
    }
    try {
      String value = cursor.type().print(CursorValues.parse(cursor.type(), text));
      Position old = read();
      return (old == null ? Position.of(null, "", new byte[0]) : old).setTo(value);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          "%s is %s, as %s is".formatted(Failure.quote(text), e.getMessage(), cursor.name()));
    }
  }

  /**
   * Returns the position that is in doubt.
   *
   * @throws Refusal if it is that of another cursor
   */
  public @Nullable Position accepted() {
    StoredPosition from = found().from();
    String pending = pending();
    if (pending != null) {
      throw new Refusal(pending);
    } else if (from != null && !from.header().agrees(search().identity().header, Line.CURSOR)) {
      throw new Refusal(
          "the position of %s is for %s; give the new cursor's value with --set, or use --reset"
              .formatted(transform(), PositionSearch.describe(from.header())));
    }
    isAccepted = true;
    return read();
  }

  /** Returns what tells it from any other in a run. */
  synchronized String key() {
    if (key == null) {
      key = search().identity().id + place();
    }
    return key;
  }

  String place() {
    return targets.isEmpty()
        ? search().folder().path().toString()
        : String.join(" and ", search().stores().stream().map(PositionStore::place).toList());
  }

  synchronized @Nullable String before() {
    return before;
  }

  String notice() {
    Position position = read();
    List<String> lost = found().lostTables();
    if (position != null) {
      return "%s goes on from %s, as kept in %s"
          .formatted(transform(), Failure.quote(position.summary()), place());
    }
    return transform()
        + " starts from the beginning, since "
        + (lost.isEmpty()
            ? "there is no position for it in " + place()
            : "the table " + String.join(", ", lost) + " has been dropped");
  }

  KeptValue record() {
    Position after = committed ? next : null;
    // One table holds the positions of many pipelines, and of each turn of a loop.
    PositionHeader whose = search().identity().header;
    String name =
        "%s of %s (%s)".formatted(transform(), whose.get(Line.PIPELINE), whose.get(Line.SOURCE));
    return new KeptValue(place(), name, before(), after == null ? null : after.summary());
  }

  /** Returns its own, and then the transform's others in the same place. */
  public List<PositionView> views() {
    List<PositionView> views = new ArrayList<>();
    PositionIdentity identity = search().identity();
    StoredPosition from = found().from();
    views.add(
        new PositionView(
            transform(),
            PositionSearch.describe(identity.header),
            place(),
            summary(from),
            summary(from) == null ? null : requireNonNull(from).header().get(Line.KEPT),
            doubt(),
            true,
            feedsAppend()));
    for (StoredPosition other : search().all(identity.id.substring(0, PositionIdentity.PART))) {
      if (summary(other) != null
          && found().copies().stream().noneMatch(own -> own.id().equals(other.id()))) {
        views.add(
            new PositionView(
                transform(),
                PositionSearch.describe(other.header()),
                other.place(),
                summary(other),
                other.header().get(Line.KEPT),
                null,
                false,
                false));
      }
    }
    return views;
  }
}
