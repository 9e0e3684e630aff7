package dev.millrace.actions.files;

import dev.millrace.actions.files.FileJob.Verb;
import dev.millrace.actions.files.TransferSources.Match;
import dev.millrace.api.Refusal;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Copies or moves all that some locations name, once it is clear that nothing is in the way.
 *
 * @param storages by the text of each location, since each may have a login of its own
 */
record Transfers(FileJob job, Location to, Map<String, Storage> storages) implements FileOperation {
  private record Checked(Match match, boolean isThere) {}

  /** What earlier attempts have done, which a retry must neither miss nor repeat. */
  private static final class Progress {
    /** The origins that each location has named. */
    final Map<Location, Set<Object>> named = new HashMap<>();

    /** Finished transfers, by their origins. */
    final Map<Object, Transfer> done = new HashMap<>();

    final List<Outcome> outcomes = new ArrayList<>();
  }

  private static final class Attempts {
    final Map<Integer, Progress> byJob = new HashMap<>();

    /** The source of each target that any of the action's jobs has made, and none has moved on. */
    final Map<Object, Object> landed = new HashMap<>();
  }

  Transfers {
    List<Location> sources = job.sources();
    // Refuses what is no path before the run.
    sources.forEach(Location::address);
    Location first = sources.get(0);
    if (!RealPaths.endsInSlash(to)
        && (sources.size() > 1
            || (job.pick() == null
                && (first.isAddress() ? first.isGlob() : first.text().contains("*"))))) {
      throw needsFolder(to);
    }
  }

  /** Even for one match: otherwise the number of files would decide what the name means. */
  static Refusal needsFolder(Location to) {
    return new Refusal(
        "to",
        "a list or a glob goes into a folder; write "
            + Failure.quote(Location.withoutSecrets(to.text()) + "/"));
  }

  private boolean moves() {
    return job.is(Verb.MOVE);
  }

  @Override
  public List<Outcome> run(ActionContext context) throws InterruptedException {
    Attempts attempts = context.acrossAttempts(Attempts.class, Attempts::new);
    Progress progress = attempts.byJob.computeIfAbsent(job.number(), first -> new Progress());
    List<Outcome> outcomes = new ArrayList<>();
    Unread unread = new Unread(context, job.settings().includeUnread());
    long same = 0;
    List<Checked> work = check(progress, attempts.landed, unread, outcomes);
    int skipped = outcomes.size();
    for (Checked each : work) {
      Match match = each.match();
      try {
        if (match.transfer().perform(each.isThere(), match.named(), unread)) {
          progress.done.put(match.origin(), match.transfer());
          progress.outcomes.add(match.outcome());
          attempts.landed.put(key(match.transfer().target()), match.origin());
          if (moves()) {
            attempts.landed.remove(key(match.transfer().source()));
          }
          String verb = moves() ? "moved" : each.isThere() ? "there already" : "copied";
          FileRecords.read(context, match.transfer().source(), verb);
          FileRecords.written(context, match.transfer().target(), verb);
          same += each.isThere() ? 1 : 0;
        }
      } catch (IOException e) {
        throw failure(match.transfer(), e);
      }
    }
    context.log(
        (moves() ? "moved " : "copied ")
            + Wording.names(progress.done.values().stream().map(Transfer::source).toList())
            + " to "
            + to.name()
            + (same == 0 ? "" : " (" + same + " there already, with the same contents)")
            + (skipped == 0 ? "" : " (" + skipped + " skipped, since their names are taken)"));
    unread.report(context);
    outcomes.addAll(progress.outcomes);
    return outcomes;
  }

  /** Rows may spell one path in several ways. */
  private static Object key(Object place) {
    return place instanceof Path path ? path.toAbsolutePath().normalize() : place;
  }

  private List<Checked> check(
      Progress progress, Map<Object, Object> landed, Unread unread, List<Outcome> skipped)
      throws InterruptedException {
    TransferSources sources = new TransferSources(job, to, storages, progress.done.keySet());
    List<Checked> work = new ArrayList<>();
    List<Transfer> all = new ArrayList<>();
    Set<Object> taken = new HashSet<>();
    Map<Object, Object> landing = new HashMap<>();
    progress.done.values().forEach(done -> landing.put(done.target(), done.source()));
    for (Location location : job.sources()) {
      Set<Object> named = progress.named.computeIfAbsent(location, absent -> new HashSet<>());
      boolean begun = named.stream().anyMatch(progress.done::containsKey);
      for (Match match : sources.matches(location, begun)) {
        Tree.checkNotInterrupted();
        if (match.outcome().skipped()) {
          skipped.add(match.outcome());
          // It is about to go, so its target must be another file, which stays.
          if (job.then() != null) {
            checkDistinct(match.transfer());
            all.add(match.transfer());
          }
          continue;
        }
        Transfer transfer = match.transfer();
        named.add(match.origin());
        // Asked now as well, since a file that stays clashes with nothing.
        if (!progress.done.containsKey(match.origin())
            && !stays(match, unread)
            && taken.add(match.origin())) {
          Object rival = landing.put(transfer.target(), transfer.source());
          Object earlier = landed.getOrDefault(key(transfer.target()), match.origin());
          if (job.placing().overwrite() && !earlier.equals(match.origin())) {
            rival = earlier;
          }
          if (rival != null) {
            throw new Failure(
                "%s and %s would both become %s; send them to different folders"
                    .formatted(rival, transfer.source(), transfer.target()));
          }
          work.add(new Checked(match, isThere(transfer, unread)));
          all.add(transfer);
        }
      }
    }
    if (moves()) {
      checkApart(taken);
    }
    checkNoTargetIsASource(all);
    return work;
  }

  private void checkDistinct(Transfer transfer) {
    try {
      transfer.checkDistinct();
    } catch (IOException e) {
      throw failure(transfer, e);
    }
  }

  /** Otherwise the order of the names would decide which contents are left. */
  private void checkNoTargetIsASource(List<Transfer> all) throws InterruptedException {
    Map<Object, Transfer> writers = new HashMap<>();
    for (Transfer transfer : all) {
      Tree.checkNotInterrupted();
      try {
        transfer.realTargets().forEach(place -> writers.put(place, transfer));
      } catch (IOException e) {
        throw failure(transfer, e);
      }
    }
    for (Transfer reader : writers.isEmpty() ? List.<Transfer>of() : all) {
      Tree.checkNotInterrupted();
      try {
        for (Object place : reader.realSources()) {
          Transfer writer = writers.get(place);
          if (writer != null) {
            throw failure(
                writer,
                new IOException(
                    "that is one of the sources too; leave it out, or deal with it in an earlier action"));
          }
        }
      } catch (IOException e) {
        throw failure(reader, e);
      }
    }
  }

  private boolean stays(Match match, Unread unread) {
    try {
      return match.transfer().stays(match.named(), unread);
    } catch (IOException e) {
      throw failure(match.transfer(), e);
    }
  }

  private boolean isThere(Transfer transfer, Unread unread) throws InterruptedException {
    try {
      return transfer.check(unread);
    } catch (IOException e) {
      throw failure(transfer, e);
    }
  }

  private Failure failure(Transfer transfer, IOException cause) {
    return Wording.failure(
        (moves() ? "move " : "copy ") + transfer.source() + " to " + transfer.target(), cause);
  }

  private static void checkApart(Set<Object> origins) {
    for (Object origin : origins) {
      if (origin instanceof Path entry) {
        for (Path above = entry.getParent(); above != null; above = above.getParent()) {
          if (origins.contains(above)) {
            throw new Failure(
                entry + " is inside " + above + ", which is moved too; name only one");
          }
        }
      }
    }
  }
}
