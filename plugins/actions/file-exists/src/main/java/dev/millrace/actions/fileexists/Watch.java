package dev.millrace.actions.fileexists;

import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Storage;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Polls for a file. Notifications do not cross network file systems, and a sender may set a file's
 * time to the past, so only what is seen to stay unchanged counts as stable.
 */
record Watch(FileExists.Settings settings, Storage storage, Time time) {
  private static final long SHORTEST_PAUSE = Duration.ofMillis(50).toNanos();
  private static final long LONGEST_PAUSE = Duration.ofSeconds(1).toNanos();

  /** The passing of time, in nanoseconds. */
  interface Time {
    Time REAL =
        new Time() {
          @Override
          public long now() {
            return System.nanoTime();
          }

          @Override
          public void pass(long nanos) throws InterruptedException {
            TimeUnit.NANOSECONDS.sleep(nanos);
          }
        };

    long now();

    void pass(long nanos) throws InterruptedException;
  }

  /** Returns nothing once the file is there, or else what is so when the time is up. */
  Optional<String> objection(Consumer<String> log) throws InterruptedException {
    long patience = settings.wait_().toNanos();
    long stableFor = settings.stableFor().toNanos();
    long start = time.now();
    LocationState last = look();
    long since = time.now();
    if (last.isEmpty() && patience > 0) {
      log.accept("waiting for " + settings.file().name());
    }
    for (long now = since, pause = SHORTEST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      // A file that came in time gets its whole period to prove stable.
      long left = last.isEmpty() ? patience - (now - start) : stableFor - (now - since);
      if (left <= 0) {
        return last.isEmpty() ? Optional.of(absence()) : Optional.empty();
      }
      time.pass(Math.min(pause, left));
      LocationState next = look();
      now = time.now();
      if (!next.equals(last)) {
        if (!last.isEmpty() && !next.isEmpty() && now - start > patience) {
          return Optional.of(settings.file().name() + " is still changing");
        }
        last = next;
        since = now;
      }
    }
  }

  private LocationState look() {
    FileSelection pick = settings.pick();
    if (pick != null) {
      return LocationState.picked(settings.file(), storage, pick);
    }
    boolean inside = !settings.stableFor().isZero();
    return settings.file().isAddress() || settings.file().isInArchive()
        ? LocationState.at(settings.file(), storage, settings.globs(), inside)
        : LocationState.of(settings.file(), inside);
  }

  private String absence() {
    if (settings.pick() != null) {
      return "there is nothing to pick in " + settings.file().name();
    }
    return (settings.globs() && settings.file().isGlob() ? "no file matches " : "there is no ")
        + settings.file().name();
  }
}
