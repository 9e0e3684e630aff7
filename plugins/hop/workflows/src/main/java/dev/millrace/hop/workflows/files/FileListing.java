package dev.millrace.hop.workflows.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Surroundings;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.action.ResultFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes the result's file names, or measures some files. */
@ActionType("hop-file-list")
@Doc(
    "For the file names in Hop's result, and its Evaluate files metrics: makes a list of files, and hands it on or measures it.")
public final class FileListing implements Action<FileListing.Settings> {
  public static final String MEASURE = "HOP_MEASURE";

  /** What is added up. */
  public enum Measure {
    NAMES,
    COUNT,
    SIZE
  }

  public record Source(
      @Doc("A file, or a folder.") Location file,
      @Doc("The files to take from a folder.") FileSelection pick,
      @Default("false") @Doc("Whether it may be missing.") boolean optional) {}

  public record Settings(
      @Doc("The names to start with, one on each line.") @Nullable String list,
      @Doc("Those among them to take out, if their files are there.") @Nullable FileSelection drop,
      @Default("[]") @Doc("Files to add. Unless it measures, they must be there.") List<Source> add,
      @Doc("Adds the file or folder and the wildcard of each of the `latest` rows, in this way.")
          @Nullable FileSelection rows,
      @Doc(
              "Sets `HOP_MEASURE` to the number of names, or the count or size of their files, in place of `HOP_RESULT_FILES`.")
          @Nullable Measure measure) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    LineageNotes.of(planning).nothingElse();
    Measure measure = settings.measure();
    planning.willHandOn(
        measure == null
            ? ResultFiles.outline()
            : new Handover(Map.of(MEASURE, Argument.UNKNOWN), null));
    RowValues rows = settings.rows() == null ? null : new RowValues(planning);
    return ActionPlan.of(
            context -> {
              List<Source> sources = new ArrayList<>(settings.add());
              if (rows != null) {
                boolean subfolders = requireNonNull(settings.rows()).subfolders();
                for (List<String> row : rows.read(2)) {
                  if (row.get(0).isBlank()) {
                    throw new Failure("a result row names no file");
                  }
                  sources.add(
                      new Source(
                          rows.location(row.get(0)),
                          new FileSelection(rows.mask(row.get(1)), null, subfolders),
                          false));
                }
              }
              try {
                List<Storage.Entry> files = files(settings, sources, planning);
                context.handOn(
                    measure == null
                        ? ResultFiles.handover(
                            files.stream()
                                .map(file -> ResultFiles.whole(file.address()))
                                .distinct()
                                .toList(),
                            settings.list())
                        : measured(measure, files));
              } catch (IOException e) {
                throw new Failure("cannot list the files: " + FileProblem.reason(e), e);
              }
            })
        .observing();
  }

  private static List<Storage.Entry> files(
      Settings settings, List<Source> sources, Surroundings planning) throws IOException {
    List<Storage.Entry> files = new ArrayList<>();
    FileSelection drop = settings.drop();
    boolean looks =
        drop != null || (settings.measure() != null && settings.measure() != Measure.NAMES);
    for (String address : ResultFiles.parse(Objects.requireNonNullElse(settings.list(), ""))) {
      Storage.Entry entry =
          looks ? planning.storage(RowValues.exactly(address)).stat(address).orElse(null) : null;
      if (entry == null) {
        if (!looks || settings.measure() == null) {
          files.add(new Storage.Entry(address, false, 0, null, ""));
        }
      } else if (drop == null || !drop.takes(entry.name())) {
        files.add(entry);
      }
    }
    for (Source source : sources) {
      var found = source.pick().in(source.file(), planning.storage(source.file()), true);
      if (found.isPresent()) {
        found.get().values().stream().filter(entry -> !entry.isFolder()).forEach(files::add);
      } else if (settings.measure() == null && !source.optional()) {
        throw new Failure("there is no " + source.file().name());
      }
    }
    return files;
  }

  private static Handover measured(Measure measure, List<Storage.Entry> files) {
    long total =
        measure == Measure.SIZE
            ? files.stream().mapToLong(Storage.Entry::size).sum()
            : files.size();
    return new Handover(Map.of(MEASURE, new Argument(String.valueOf(total), Path.of(""))), null);
  }
}
