package dev.millrace.engine.planner;

import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.position.StagingFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the actions that have been checked so far may have changed by the time that the next runs.
 */
public final class ExpectedChanges {
  /**
   * A pipeline that hands on the new rows of a source, with what tells its position from others.
   */
  public record Listing(String pipeline, String position) {}

  private final Set<Path> paths = new HashSet<>();
  private final List<String> sideEffects = new ArrayList<>();
  private final List<Supplier<List<PositionStore>>> tables = new ArrayList<>();
  private final List<Listing> listings = new ArrayList<>();
  private int writers;
  private int ownTransactions;
  private boolean services;
  private boolean anything;
  private @Nullable StagingFiles staging;

  /** Starts to follow files from action to action, for the outermost workflow. */
  public StagingFiles followFiles() {
    staging = new StagingFiles();
    return staging;
  }

  public @Nullable StagingFiles staging() {
    return staging;
  }

  /** Returns what must hear of the files that a later step reads. */
  LineageNotes readings() {
    return staging == null ? LineageNotes.IGNORED : staging;
  }

  /** Returns what finds the tables that the pipelines write, to which each adds its own. */
  public List<Supplier<List<PositionStore>>> tables() {
    return tables;
  }

  /** Returns those met so far, to which each pipeline adds its own. */
  public List<Listing> listings() {
    return listings;
  }

  /** Hears of a pipeline or some SQL that may write. */
  public void addWriter() {
    writers++;
  }

  public int writers() {
    return writers;
  }

  /** Gives up on knowing anything about data. */
  public void addAnything() {
    anything = true;
  }

  public void add(ResolvedPlan plan) {
    for (PlannedTransform transform : plan.transforms()) {
      for (OutputFile destination : transform.effects().files()) {
        if (destination instanceof Destination.Staged staged) {
          staged.localFile().ifPresent(paths::add);
        }
      }
      for (OutputFolder folder : transform.effects().folders()) {
        ((Folder) folder).localFolder().ifPresent(paths::add);
      }
      services |= transform.plan().writes() && !transform.effects().writesFiles();
      transform
          .effects()
          .sideEffects()
          .forEach(effect -> sideEffects.add(transform.name() + " " + effect));
      anything |= !transform.plan().sideEffects().isEmpty();
      ownTransactions += transform.plan().hasOwnTransactions() ? 1 : 0;
    }
  }

  /** Returns whether something other than a file, such as a table, may have changed. */
  boolean mayAffectServices() {
    return anything || services;
  }

  /** Returns what cannot be taken back, each as a sentence about a transform. */
  List<String> sideEffects() {
    return sideEffects;
  }

  /** Returns how many transforms run files that commit on their own. */
  int ownTransactions() {
    return ownTransactions;
  }

  boolean mayAffectFiles() {
    return anything || !paths.isEmpty();
  }

  boolean mayAffect(Location location) {
    if (!mayAffectFiles()) {
      return false;
    }
    try {
      Path path = location.path().toRealPath();
      while (path != null && !paths.contains(path)) {
        path = path.getParent();
      }
      return anything || path != null;
    } catch (IOException globOrMissing) {
      return true;
    }
  }
}
