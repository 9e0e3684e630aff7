package dev.millrace.libraries.outputs;

import dev.millrace.api.FileOutput;
import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Compression;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.file.OutputNames;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a file output writes. Its settings record has this as an {@link Inline} component. */
public record Target(
    @Doc("The file, or `-` for standard output. Missing folders are made.") Location file,
    @Default("[]")
        @Doc(
            "Fields for each of whose values one file is written. `file` shows where the value"
                + " goes: `out/sales-{country}.csv`.")
        List<String> splitBy,
    @Doc(
            "A text field that holds the path of each row's file. `file` is then the folder that they are all in.")
        @Nullable String pathBy,
    @Default("false")
        @Doc(
            "Whether to write numbered parts, so that all the tasks of a cluster can write. `file` has a `*` where the number goes: `out/part-*.parquet`.")
        boolean parts) {

  public Target {
    if (pathBy != null && !splitBy.isEmpty()) {
      throw new Refusal("path-by", "give either `path-by` or `split-by`");
    }
    if (parts && (pathBy != null || !splitBy.isEmpty())) {
      throw new Refusal(
          "parts", "with `split-by` or `path-by`, all tasks write already; remove `parts`");
    }
  }

  /** Returns the plan of an output that writes the main input here. */
  public <C> Plan plan(Planning planning, FileFormat<C> format) throws IOException {
    refuseUnsplitPlaceholder(planning.input());
    if (file.isInArchive() && (parts || pathBy != null || !splitBy.isEmpty())) {
      throw new Refusal(
          file.text(),
          "an output makes an archive of one file; write an archive for each, as out-{region}.csv.zip does, or write plain files and then use `zip` in the action files");
    }
    noteLineage(planning, !format.appends());
    if (parts) {
      return Parts.plan(PartNames.of(file), format, planning);
    }
    FileNames names =
        pathBy != null
            ? new FileNames(file, pathBy, planning.input())
            : splitBy.isEmpty() ? null : new FileNames(this, planning.input());
    planning.willOnlyWrite();
    if (names != null) {
      OutputFolder folder = planning.writesIn(names.folder());
      if (format.appends()) {
        planning.locks().hold(folder);
      }
      FilePerValue<C> files = new FilePerValue<>(format, names, folder, name -> {});
      return Plan.sink(files).orInTasks(files);
    }
    OutputFile output = planning.writes(file);
    Opener<Sink.Writer<C>> writer = format.writer(output);
    if (format.appends()) {
      planning.locks().hold(output);
    }
    return Plan.sink(
        new Sink<C>() {
          @Override
          public Encoder<C> encoder(Context context) {
            return format.encoder(context::reject);
          }

          @Override
          public Writer<C> writer(Context context) throws Exception {
            // Another run may have added to the file since it was planned.
            return (format.appends() ? format.writer(output) : writer).open(context);
          }
        });
  }

  private void noteLineage(Planning planning, boolean replaces) {
    LineageNotes notes = LineageNotes.of(planning);
    String text = pathBy == null ? file.text() : file.text() + "/**";
    for (String field : splitBy) {
      text = text.replace(Template.placeholder(field), "*");
    }
    boolean named = pathBy != null || !splitBy.isEmpty();
    Location.Wildcards wildcards =
        named || parts ? Location.Wildcards.WRITTEN : Location.Wildcards.LITERAL;
    Location files = new Location(text, file.base(), wildcards);
    if (named && replaces) {
      notes.replacesSomeOf(files);
    } else {
      notes.writesTo(files, replaces);
    }
    notes.decidesRows(planning.input(), pathBy == null ? splitBy : List.of(pathBy));
  }

  /** See {@link FileOutput#outputNames}. */
  public OutputNames names() {
    if (parts) {
      return PartNames.of(file).all();
    }
    return pathBy != null
        ? OutputNames.in(file)
        : splitBy.isEmpty() ? OutputNames.of(file) : Template.of(this).names();
  }

  /** Returns whether the name ends in a suffix, in any case, with or without its compression. */
  public boolean endsIn(String suffix) {
    String name = file.text().toLowerCase(Locale.ROOT);
    return name.endsWith(suffix) || Compression.plainName(name).endsWith(suffix);
  }

  /** Returns whether the name says that the file is compressed, or in an archive. */
  public boolean isCompressed() {
    return file.isInArchive() || !Compression.plainName(file.text()).equals(file.text());
  }

  private void refuseUnsplitPlaceholder(Input input) {
    for (Field field : input.fields()) {
      if (!splitBy.contains(field.name())
          && file.text().contains(Template.placeholder(field.name()))) {
        throw new Refusal(
            file.text(),
            "the file's name has {%s}; for one file for each value, add %s"
                .formatted(
                    field.name(),
                    splitBy.isEmpty() ? "split-by: " + field.name() : "it to `split-by`"));
      }
    }
  }
}
