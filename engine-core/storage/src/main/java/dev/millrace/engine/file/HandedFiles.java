package dev.millrace.engine.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.call.Call;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows the new files that listings hand to the workflows of a run, until they are loaded. A file
 * stays due until all its actions have had it, and those that have are not given it again.
 */
public final class HandedFiles {
  /** A call that lists files for a workflow. */
  public record Listing(HandedFiles files, CallSite site) {}

  private final Map<Path, Receipts> open = new HashMap<>();
  private final Map<Path, ListingTargets> targets = new HashMap<>();
  private final IdentityHashMap<Call, RunningCall> running = new IdentityHashMap<>();

  /** Loads of staging tables, each with the {@link #work} that had been done by then. */
  private final Map<PendingLoad, Long> staged = new HashMap<>();

  /** The branch that has run each listing, if one has. */
  private final Map<Path, BranchThreads> listers = new HashMap<>();

  /** That of each workflow which a retry may go on with, by its action and its files. */
  private final Map<List<Object>, FileProgress> unfinished = new HashMap<>();

  /** The actions that have begun to go on from an earlier run. */
  private final Set<List<String>> resumed = new HashSet<>();

  private FileProgress outside = new FileProgress(false);
  private Set<String> outermostActions = Set.of();
  private int workflows;
  private boolean callFailed;

  /** Counts the things done that must not be done twice. */
  private long work;

  public synchronized void workflowStarts(Set<String> actions) {
    if (workflows++ == 0) {
      outermostActions = actions;
    }
  }

  /** Once the outermost has succeeded, a file is done unless some action has yet to take it. */
  public synchronized void workflowEnds(boolean succeeded) {
    if (--workflows == 0) {
      boolean allDone = succeeded && !callFailed;
      boolean movedOn = succeeded && !outside.endedAtLoad();
      staged.forEach(
          (load, before) -> {
            if (!movedOn) {
              open.values().forEach(receipts -> receipts.holdBack(load.taker, load.names()));
            }
            if (movedOn || before == work) {
              settle(load, movedOn);
            }
          });
      if (allDone) {
        open.values().forEach(Receipts::signAll);
      }
      targets.values().forEach(ListingTargets::close);
      staged.clear();
      listers.clear();
      resumed.clear();
      unfinished.clear();
      outside = new FileProgress(false);
      targets.clear();
      open.clear();
      callFailed = false;
    }
  }

  /**
   * Hears that an action has succeeded. The files that it has not loaded, and those in the rows
   * that it hands on, now wait for the actions that take those rows.
   */
  public synchronized void actionSucceeded(
      List<String> action, @Nullable RowSet rows, List<List<String>> takers) {
    for (Receipts receipts : open.values()) {
      Set<String> files = receipts.release(action);
      takers.forEach(taker -> receipts.await(taker, files));
    }
    meantFor(takers, rows);
  }

  /** Keeps the files in some rows due until each of some actions has had them. */
  public synchronized void meantFor(List<List<String>> takers, @Nullable RowSet rows) {
    for (Receipts receipts : takers.isEmpty() ? List.<Receipts>of() : open.values()) {
      Set<String> files = new HashSet<>();
      GivenPaths.inRows(rows, Long.MAX_VALUE, paths -> files.addAll(receipts.dueAmong(paths)));
      takers.forEach(taker -> receipts.await(taker, files));
    }
  }

  /** Throws if an action that has some of the files could get them again under another name. */
  synchronized void checkActions(Receipts receipts) {
    receipts.checkTakers(List.of(), outermostActions, Set.of());
  }

  /** Likewise for the actions of the workflow that an action runs. */
  public synchronized void checkActions(List<String> caller, Set<String> actions) {
    open.values()
        .forEach(receipts -> receipts.checkTakers(caller, actions, RunningCall.heldHere()));
  }

  /** Throws if a parallel branch has run the same listing, which a check cannot always see. */
  synchronized void claim(Receipts receipts, String listing) {
    BranchThreads branch = BranchThreads.current();
    BranchThreads earlier = branch == null ? null : listers.putIfAbsent(receipts.file, branch);
    if (earlier != null) {
      earlier.checkNotBeside(listing);
    }
  }

  synchronized void follow(Receipts receipts, ListingTargets where) {
    open.put(receipts.file, receipts);
    targets.put(receipts.file, where);
  }

  /**
   * Hears that a call starts, and returns it without the rows of files that its action has loaded
   * in an earlier run. It must {@link #leave}. Returns nothing if it is for just such a file.
   *
   * @throws Failure if a later action may need those rows
   */
  public synchronized Optional<Call> enter(Call call, CallSite site) {
    List<Receipts> partly =
        open.values().stream().filter(each -> !each.takers().isEmpty()).toList();
    Call rest = call;
    if (!partly.isEmpty()) {
      if (RunningCall.holderHere() == null && resumed.add(site.action())) {
        partly.forEach(receipts -> checkStillStaged(receipts, site.action()));
      }
      Predicate<List<String>> isDone =
          paths -> partly.stream().anyMatch(each -> each.wasTaken(paths, site.action()));
      Set<Boolean> rowsDone = new HashSet<>();
      GivenPaths.inRows(call.rows(), Long.MAX_VALUE, paths -> rowsDone.add(isDone.test(paths)));
      boolean isAllDone = isDone.test(GivenPaths.inArguments(call));
      RunningCall holder = RunningCall.holderHere();
      for (String name : RunningCall.heldHere()) {
        isAllDone |= partly.stream().anyMatch(each -> each.hadEarlier(site.action(), name));
      }
      RowSet rows = call.rows();
      if (site.passesOn() && (isAllDone || rowsDone.contains(true))) {
        throw new Failure(
            "an earlier run has loaded some of its files and then failed. They must not be loaded again, but a later action takes the rows that this one hands on. Let that action take the listing's rows, or those of a pipeline that appends nothing");
      } else if (isAllDone) {
        if (holder != null) {
          holder.progress.addWrite(site.action(), true, false, 0, 0);
        }
        return Optional.empty();
      } else if (rows != null && rowsDone.contains(true)) {
        rest =
            new Call(
                call.callee(), call.arguments(), GivenPaths.without(rows, isDone), call.engine());
      }
    }
    running.put(rest, new RunningCall(site, work));
    return Optional.of(rest);
  }

  /** Throws if what an action loaded before a failure may have gone with a staging table's rows. */
  private void checkStillStaged(Receipts receipts, List<String> action) {
    if (receipts.takers().contains(action)
        && requireNonNull(targets.get(receipts.file)).hasEmptiedTable()) {
      Optional<PendingLoad> doubt = receipts.doubt(action);
      if (doubt.isPresent()) {
        throw new Failure(doubt.get().question());
      }
    }
  }

  /** Returns the paths of the due files that are in more than one row, and that no call holds. */
  public synchronized Set<String> repeatedIn(List<RowSet> rowSets) {
    Set<String> held = held();
    Set<String> seen = new HashSet<>();
    Set<String> repeated = new HashSet<>();
    for (RowSet rows : open.isEmpty() ? List.<RowSet>of() : rowSets) {
      GivenPaths.inRows(
          rows,
          Long.MAX_VALUE,
          texts -> {
            for (String text : new HashSet<>(texts)) {
              Map<Receipts, Set<String>> files = new HashMap<>();
              find(List.of(text), held, files);
              if (!files.isEmpty() && !seen.add(text)) {
                repeated.add(text);
              }
            }
          });
    }
    return repeated;
  }

  /** Throws if a call is for one of those, since its success would mark the whole file. */
  public static void refuseAny(Set<String> repeated, Call call) {
    for (String path : GivenPaths.inArguments(call)) {
      if (repeated.contains(path)) {
        throw new Failure(
            "the new file %s is in several rows, and a failure between them would leave it counted as loaded. Give each file one row, and run a workflow for it that does the rest"
                .formatted(Location.withoutSecrets(path)));
      }
    }
  }

  public synchronized void leave(Call call) {
    RunningCall state = running.remove(call);
    if (state != null) {
      state.release();
    }
  }

  /** Returns what a workflow that starts on this thread reports to. */
  public synchronized FileProgress progress() {
    RunningCall holder = RunningCall.holderHere();
    return holder == null ? outside : holder.progress;
  }

  private RunningCall stateOf(Call call) {
    return running.getOrDefault(call, new RunningCall(CallSite.IN_PIPELINE, work));
  }

  public synchronized Listing listingBy(Call call) {
    return new Listing(this, stateOf(call).site);
  }

  /** Hears of something that has been done, or may have, and that must not be done twice. */
  public synchronized void noteWork() {
    work++;
    for (BranchThreads branch = BranchThreads.current(); branch != null; branch = branch.outer) {
      branch.work.incrementAndGet();
    }
  }

  /** Returns whether all that has been done since a call started could be done again. */
  public synchronized boolean isRepeatable(Call call) {
    return stateOf(call).ownWork(work) == 0;
  }

  /** Hears that a call keeps its rows only until a table is replaced again. */
  public synchronized void replacesTable(Call call) {
    stateOf(call).replacesTable = true;
  }

  /**
   * Has a call answer for the files that it has announced, in place of the calls inside it.
   *
   * @param goesOn whether it continues one that has failed
   */
  public synchronized void hold(Call call, List<PendingLoad> announced, boolean goesOn) {
    RunningCall state = stateOf(call);
    announced.forEach(load -> state.hold(load.names));
    if (!state.held.isEmpty()) {
      FileProgress earlier = unfinished.remove(List.of(state.site.action(), state.held));
      state.progress = goesOn && earlier != null ? earlier : state.progress;
    }
  }

  /** Leaves word that a workflow has failed after some work, of which a retry can do the rest. */
  public synchronized void leaveUnfinished(Call call) {
    RunningCall state = stateOf(call);
    unfinished.put(List.of(state.site.action(), state.held), state.progress);
    leaveInDoubt(call, PendingLoad.UNFINISHED);
  }

  private void leaveInDoubt(Call call, String loader) {
    announce(call, stateOf(call).site.mostRows(), PendingLoad.Commit.unmarked(loader))
        .forEach(this::giveUp);
  }

  /**
   * Keeps the files of a workflow that has succeeded due, if it has not done all that they need.
   * Returns what to tell the user then.
   *
   * @param inputs hears of them, so that no later action takes them away
   */
  public synchronized Optional<String> holdBackIfPartial(Call call, InputLog inputs) {
    RunningCall state = stateOf(call);
    List<String> missing = state.progress.missing().orElse(null);
    if (missing == null) {
      state.replacesTable |= state.progress.hasOnlyReplaced();
      return Optional.empty();
    }
    List<String> action = state.site.action();
    Set<List<String>> done =
        state
            .progress
            .leftOutNextTime(state.ownWork(work))
            // The actions of a workflow that a transform runs have no lasting paths.
            .filter(all -> all.stream().allMatch(each -> isInside(action, each)))
            .orElse(null);
    filesOf(call, state.site.mostRows())
        .forEach(
            (receipts, names) -> {
              receipts.holdBack(action, names);
              receipts.pathsOf(names).forEach(inputs::holdBack);
              requireNonNullElse(done, Set.<List<String>>of())
                  .forEach(each -> receipts.sign(names, each));
            });
    if (done == null) {
      leaveInDoubt(call, PendingLoad.PARTIAL);
    }
    return Optional.of(
        "%s does not count as loaded, since %s was not done. %s"
            .formatted(
                String.join(" and ", new TreeSet<>(state.held)),
                Failure.quote(missing.get(missing.size() - 1)),
                done == null
                    ? "Other actions have changed data, so the next run that finds it will stop and ask"
                    : "The next run gives it again"));
  }

  private static boolean isInside(List<String> outer, List<String> action) {
    return !outer.isEmpty() && Collections.indexOfSubList(action, outer) == 0;
  }

  /** Hears that a pipeline has written, which may be a step of the workflow for a file. */
  public synchronized void wroteBy(Call call, boolean reads, boolean setsValues) {
    RunningCall state = stateOf(call);
    RunningCall holder = state.holder;
    if (holder != null && state.replacesTable) {
      holder.progress.addReplacement(state.site.action());
    } else if (holder != null) {
      holder.progress.addWrite(
          state.site.action(),
          reads,
          setsValues || state.site.passesOn(),
          state.ownWork(work),
          holder.ownWork(work));
    }
  }

  public synchronized boolean isEmpty() {
    return open.isEmpty();
  }

  /** Hears that a called file has failed, which a handler may hide from the workflow's outcome. */
  public synchronized void callFailed() {
    callFailed |= !open.isEmpty();
  }

  /**
   * Hears that a called file has loaded what it was given.
   *
   * @param mostRows with more, it has only been told about files
   */
  public synchronized void loadedBy(Call call, long mostRows) {
    RunningCall state = stateOf(call);
    boolean repeatable = isRepeatable(call);
    if (repeatable && state.replacesTable) {
      // Whatever takes the rows from there comes later, and needs them there again after a failure.
      announce(call, mostRows, PendingLoad.Commit.unmarked(PendingLoad.UNMARKED))
          .forEach(load -> staged.put(load, work));
    } else if (!repeatable || (!state.site.passesOn() && isDoneOnce(call))) {
      filesOf(call, mostRows).forEach((receipts, names) -> receipts.sign(names, takerOf(call)));
    }
  }

  /** A pipeline that gets only rows may replace its output with them, and needs them all again. */
  private boolean isDoneOnce(Call call) {
    List<String> paths = GivenPaths.inArguments(call);
    return stateOf(call).site.isOnlyTaker()
        || call.callee().isWorkflow()
        || open.values().stream().anyMatch(each -> !each.dueAmong(paths).isEmpty());
  }

  /** Returns the action for which a call's files are then done, or nothing if it is for all. */
  private List<String> takerOf(Call call) {
    CallSite site = stateOf(call).site;
    return site.isOnlyTaker() ? List.of() : site.action();
  }

  /** Returns the lasting names of the files that a call is given, and that are not yet loaded. */
  public synchronized Set<String> givenTo(Call call, long mostRows) {
    Set<String> names = new HashSet<>();
    filesOf(call, mostRows).values().forEach(names::addAll);
    return names;
  }

  /** Returns the earlier loads of a call's files whose outcome nobody has noted. */
  public synchronized List<PendingLoad> doubtsAbout(Call call, long mostRows) {
    List<PendingLoad> doubts = new ArrayList<>();
    filesOf(call, mostRows)
        .forEach(
            (receipts, names) ->
                receipts.pending().stream()
                    .filter(load -> !load.underWay && !Collections.disjoint(load.names, names))
                    .forEach(doubts::add));
    return doubts;
  }

  /**
   * Leaves word that a call is about to commit its files. Each must then be settled or given up.
   */
  public synchronized List<PendingLoad> announce(
      Call call, long mostRows, PendingLoad.Commit commit) {
    List<PendingLoad> loads = new ArrayList<>();
    filesOf(call, mostRows)
        .forEach((receipts, names) -> loads.add(receipts.announce(commit, takerOf(call), names)));
    return loads;
  }

  /** Hears whether the rows of a load have arrived. */
  public synchronized void settle(PendingLoad load, boolean arrived) {
    open.values().forEach(receipts -> receipts.settle(load, arrived));
  }

  /** Hears that a call has ended with its outcome unknown. */
  public void giveUp(PendingLoad load) {
    load.underWay = false;
  }

  private Set<String> held() {
    Set<String> held = new HashSet<>();
    for (RunningCall each : running.values()) {
      if (each.branch == null || each.branch.isAround()) {
        held.addAll(each.held);
      }
    }
    return held;
  }

  private Map<Receipts, Set<String>> filesOf(Call call, long mostRows) {
    Set<String> held = held();
    held.removeAll(stateOf(call).held);
    Map<Receipts, Set<String>> files = new HashMap<>();
    find(GivenPaths.inArguments(call), held, files);
    GivenPaths.inRows(call.rows(), mostRows, paths -> find(paths, held, files));
    return files;
  }

  private void find(List<String> paths, Set<String> held, Map<Receipts, Set<String>> files) {
    for (Receipts receipts : open.values()) {
      for (String name : receipts.dueAmong(paths)) {
        if (!held.contains(name)) {
          files.computeIfAbsent(receipts, absent -> new TreeSet<>()).add(name);
        }
      }
    }
  }
}
