package dev.millrace.engine.planner;

import dev.millrace.api.Plan;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Listings;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.file.Storage;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.file.LastingNames;
import dev.millrace.engine.file.NewEntries;
import dev.millrace.engine.file.NewFiles;
import dev.millrace.engine.file.PackedOutput;
import dev.millrace.engine.file.Packing;
import dev.millrace.engine.position.KeptPosition;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the files that one transform reads, claims those that it writes, and declares both. */
final class TransformFiles {
  private record AllFiles(List<InputFile> files) implements InputFiles {}

  private final TransformPlanning planning;
  private final TransformBuilder builder;
  private final PipelineScope scope;
  private final Packing packing;
  private @Nullable NewFiles newFiles;

  TransformFiles(TransformPlanning planning, TransformBuilder builder, PipelineScope scope) {
    this.planning = planning;
    this.builder = builder;
    this.scope = scope;
    packing = new Packing(scope.files(), planning);
  }

  List<InputFile> reads(Location location, Http http) {
    return packing.contents(location, readsPacked(location.archive(), http));
  }

  InputFiles reads(Location location, Http http, @Nullable IncrementalFiles incremental)
      throws IOException {
    if (incremental == null || !incremental.enabled()) {
      return new AllFiles(reads(location, http));
    }
    LastingNames names = lastingNames(location);
    PositionKeeper keeper = planning.keepsPosition(names.source(), null);
    Location whole = location.archive();
    willRead(whole);
    if (scope.precheck() != null) {
      // Only the run will know its position, and so its files.
      noteRead(whole, List.of());
      if (!planning.expectsFields()) {
        throw planning.dependencies().notKnownYet();
      }
      return new AllFiles(List.of());
    }
    NewFiles found = new NewFiles(names, incremental, keeper);
    found.find(scope.files(), packing, planning.storage(whole).with(http), builder.name);
    noteRead(whole, found.stored());
    newFiles = found;
    return found;
  }

  ListingFilter listsNew(Location place, IncrementalFiles incremental) {
    LastingNames names = lastingNames(place);
    KeptPosition position = scope.positions().declare(builder.name, names.source(), null);
    return new NewEntries(names, incremental, position, position::receipts, scope.files());
  }

  private LastingNames lastingNames(Location location) {
    return new LastingNames(location, scope.positions().root(planning.folder()));
  }

  List<InputFile> readsPacked(Location location, Http http) {
    willRead(location);
    Storage storage = planning.storage(location).with(http);
    return noteRead(location, scope.files().reads(location, storage, builder.name));
  }

  private void willRead(Location location) {
    planning.readings.mayRead(location);
    scope.files().inputs().declare(location, planning);
    planning.dependencies().reading(location, planning);
    scope.locks().noteRead(location);
  }

  private List<InputFile> noteRead(Location location, List<InputFile> files) {
    files.forEach(file -> builder.bytesRead += file.size().orElse(0));
    builder.declare(FileDatasets.read(builder.name, location, files));
    return files;
  }

  Listings lists(List<Location> places) {
    places.forEach(place -> scope.files().inputs().declare(place, planning));
    return scope.files().listings(builder.name, packing);
  }

  OutputFile writes(Location location) {
    PackedOutput output = planning.dependencies().writing(() -> claim(location));
    builder.files.add(output.file());
    builder.declare(FileDatasets.written(builder.name, output));
    scope.locks().noteWritten(output.file());
    if (location.isInArchive()) {
      // Otherwise a run that overlaps could write another name there, and lose it.
      scope.locks().hold(output);
    }
    return output;
  }

  private PackedOutput claim(Location location) {
    Location whole = location.archive();
    PackedOutput output =
        packing.output(
            scope.files().writes(whole, planning.storage(whole), builder.name), location.member());
    try {
      output.checkMember();
    } catch (FileProblem e) {
      throw new Refusal(location.text(), FileProblem.reason(e));
    }
    return output;
  }

  OutputFolder writesIn(Location location) {
    Folder folder =
        planning
            .dependencies()
            .writing(
                () -> scope.files().writesIn(location, planning.storage(location), builder.name));
    builder.folders.add(folder);
    builder.declare(FileDatasets.written(builder.name, folder));
    return new Packing.PackedFolder(packing, folder);
  }

  /** Returns a plan that also keeps track of the files, if the transform reads only new ones. */
  Plan around(Plan plan) {
    return newFiles == null ? plan : NewFilesWork.around(plan, newFiles);
  }
}
