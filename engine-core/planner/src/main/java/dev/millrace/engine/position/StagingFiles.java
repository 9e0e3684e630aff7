package dev.millrace.engine.position;

import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.engine.lineage.DataAddress;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that alone hold a run's new rows, and that the next run replaces. The position has
 * moved before a later action of a workflow reads one, so if that failed, the rows would be lost. A
 * check cannot plan every pipeline, so what it learns of the readings is kept for the run.
 */
public final class StagingFiles implements LineageNotes {
  private record Replaced(DataAddress file, Place place, String message, Problems problems) {}

  private final List<Replaced> files = new ArrayList<>();
  private final List<Location> readings = new ArrayList<>();

  /** For each pipeline, how many readings had been met by the end of its first check. */
  private final Map<Path, Integer> checked = new HashMap<>();

  /** Hears that a pipeline has been checked, as far as it can be before the workflow starts. */
  public void checked(Path pipeline, Positions positions, Problems problems) {
    checked.putIfAbsent(pipeline.toAbsolutePath().normalize(), readings.size());
    positions.addTo(this, problems);
  }

  /** Checks a pipeline that is about to run. */
  public void checkRun(Path pipeline, Positions positions, Problems problems) {
    StagingFiles own = new StagingFiles();
    positions.addTo(own, problems);
    int first = checked.getOrDefault(pipeline.toAbsolutePath().normalize(), readings.size());
    readings.subList(first, readings.size()).forEach(own::mayRead);
  }

  void add(PositionWiring wiring, Problems problems) {
    if (wiring.targets().isEmpty() && !new OutputFiles(wiring).areAppended()) {
      for (PlannedTransform output : wiring.downstream()) {
        Location file = wiring.notesOf(output).replacedFile;
        if (file != null) {
          add(file, output.place(), output.name(), wiring.source(), problems);
        }
      }
    }
  }

  private void add(Location file, Place place, String output, String source, Problems problems) {
    String message =
        "%s: %s is incremental, and a later action reads %s. If that action failed, the next run would replace the file, and its rows would be lost. Write the rows to their target in this pipeline, or add to the file with append: true and delete it in the last action"
            .formatted(output, source, Location.withoutSecrets(file.text()));
    files.add(new Replaced(DataAddress.of(file, true), place, message, problems));
  }

  @Override
  public void mayRead(Location read) {
    readings.add(read);
    for (Replaced each : files) {
      if (each.file().isOneOf(DataAddress.of(read, false))) {
        each.problems().add(each.place(), each.message());
      }
    }
  }

  @Override
  public void copies(Location from, Location to) {
    mayRead(from);
  }
}
