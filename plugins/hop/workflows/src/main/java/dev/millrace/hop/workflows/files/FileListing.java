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
import dev.millrace.api.settings.ListValue;
import dev.millrace.hop.action.ResultFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes the result's file names, or measures some files. */
@ActionType("hop-file-list")
@Doc(
    "For the file names in Hop's result, and its Evaluate files metrics: makes a list of files, and hands it on or measures it.")
public final class FileListing implements Action<FileListing.Settings> {
  /** What is told of the files. */
  public enum Measure {
    NAMES,
    COUNT,
    SIZE,
    PATHS
  }

  public record Source(
      @Doc("A file, or a folder.") Location file,
      @Doc("The files to take from a folder.") FileSelection pick,
      @Default("false") @Doc("Whether it may be missing.") boolean optional) {}

  public record Settings(
      @Doc("The names to start with, one on each line.") @Nullable String list,
      @Doc("Those among them to take out, if their files are there.") @Nullable FileSelection drop,
      @Doc("Those among them to leave in.") @Nullable FileSelection keep,
      @Default("false") @Doc("Whether all their files must be there.") boolean required,
      @Default("[]") @Doc("Files to take out.") List<String> remove,
      @Default("[]") @Doc("Files to put in, without a look at them.") List<String> append,
      @Default("[]") @Doc("Files to add. Unless it measures, they must be there.") List<Source> add,
      @Doc("Adds the file or folder and the wildcard of each of the `latest` rows, in this way.")
          @Nullable FileSelection rows,
      @Doc(
              "Sets `parameter` to the number of names, or to the count, size or paths of their files, in place of `HOP_RESULT_FILES`.")
          @Nullable Measure measure,
      @Default("HOP_MEASURE") @Doc("The parameter for `measure`.") String parameter) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    LineageNotes.of(planning).nothingElse();
    Measure measure = settings.measure();
    planning.willHandOn(
        measure == null
            ? ResultFiles.outline()
            : new Handover(Map.of(settings.parameter(), Argument.UNKNOWN), null));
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
                          FileSelection.of(rows.filled(row.get(1)), "", subfolders),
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
                        : new Handover(
                            Map.of(settings.parameter(), measured(measure, files)), null));
              } catch (IOException e) {
                throw new Failure("cannot list the files: " + FileProblem.reason(e), e);
              }
            })
        .observing();
  }

  private static List<Storage.Entry> files(
      Settings settings, List<Source> sources, Surroundings planning) throws IOException {
    List<Storage.Entry> files = listed(settings, planning);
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

  /** Returns what stays of the names that it is given. */
  private static List<Storage.Entry> listed(Settings settings, Surroundings planning)
      throws IOException {
    FileSelection drop = settings.drop();
    FileSelection keep = settings.keep();
    if (keep != null && keep.hasEmptyParameter() && settings.measure() == Measure.PATHS) {
      throw new Failure("will not take result files, since a variable in the wildcard is empty");
    }
    Set<String> names = ResultFiles.parse(Objects.requireNonNullElse(settings.list(), ""));
    settings.remove().forEach(file -> names.remove(ResultFiles.whole(file)));
    settings.append().forEach(file -> names.add(ResultFiles.whole(file)));
    boolean needsFiles = settings.measure() != null && settings.measure() != Measure.NAMES;
    List<Storage.Entry> files = new ArrayList<>();
    for (String address : names) {
      Location file = RowValues.exactly(address);
      Storage.Entry entry =
          needsFiles || drop != null ? planning.storage(file).stat(address).orElse(null) : null;
      if (entry == null && settings.required()) {
        throw new Failure("the result names " + file.name() + ", which is not there");
      } else if (entry == null && !needsFiles) {
        files.add(new Storage.Entry(address, false, 0, null, ""));
      } else if (entry != null
          && (drop == null || !drop.takes(entry.name()))
          && (keep == null || keep.takes(entry.name()))) {
        files.add(entry);
      }
    }
    return files;
  }

  private static Argument measured(Measure measure, List<Storage.Entry> files) {
    if (measure == Measure.PATHS) {
      List<String> paths =
          files.stream().filter(file -> !file.isFolder()).map(Storage.Entry::address).toList();
      return ListValue.ofFiles(paths);
    }
    long total =
        measure == Measure.SIZE
            ? files.stream().mapToLong(Storage.Entry::size).sum()
            : files.size();
    return new Argument(String.valueOf(total), Path.of(""));
  }
}
