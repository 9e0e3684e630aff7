package dev.millrace.transforms.excelfill;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FileOutput;
import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.file.OutputNames;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/** Writes its rows into one sheet of a workbook. */
@TransformType("excel-fill")
@Doc(
    "Writes rows into a sheet of a template, of an existing workbook or of a new one (.xlsx or .xls), and passes them on. For a plain table, `excel-output` is quicker.")
public final class ExcelFill implements FileOutput<ExcelFill.Settings> {
  public enum IfFileExists {
    REPLACE,
    UPDATE
  }

  public enum IfSheetExists {
    REPLACE,
    OVERWRITE,
    APPEND
  }

  public record Settings(
      @Doc("The file. With `file-field`, the one to write if no row comes.")
          @Nullable Location file,
      @Doc(
              "A text field with the path of each row's file, inside `folder`. The rows of one file must come together.")
          @Nullable String fileField,
      @Default(".") @Doc("The folder that holds all the files of `file-field`.") Location folder,
      @Default("true") @Doc("Whether `file` is written even if no row comes.") boolean writeEmpty,
      @Doc("A workbook of the same format, from which a new file starts.")
          @Nullable Location template,
      @Default("replace") @Doc("`update` keeps the rest of a file that is there.")
          IfFileExists ifFileExists,
      @Default("Sheet1") @Doc("The name of the sheet, which is made if it is missing.")
          String sheet,
      @Default("replace")
          @Doc(
              "In a file that is updated: make the sheet anew, write over its cells from `start`, or add below its last row.")
          IfSheetExists ifSheetExists,
      @Doc("A sheet of the workbook, of which a new sheet is a copy.")
          @Nullable String templateSheet,
      @Default("false") @Doc("Hide the `template-sheet` once it is copied.")
          boolean hideTemplateSheet,
      @Default("A1") @Doc("The top left cell.") String start,
      @Default("0")
          @Doc(
              "In a sheet that is kept from an existing file, how many rows further down to start; or up, if negative.")
          int offset,
      @Default("false") @Doc("Move the sheet's rows down, in place of writing over them.")
          boolean insert,
      @Default("true") @Doc("Write the titles above the rows.") boolean header,
      @Default("false") @Doc("Write them also in a sheet that is kept from an existing file.")
          boolean repeatHeader,
      @Default("false") @Doc("Write the titles below the rows.") boolean footer,
      @Doc("The columns, in order. Without it, every field is one.")
          @Nullable List<SheetColumn> columns,
      @Default("false") @Doc("Leave the style of a cell that is there as it is.")
          boolean keepStyles,
      @Default("false") @Doc("Set each column's width by its longest value.") boolean fitColumns,
      @Default("false") @Doc("Make the sheet the one at which the workbook opens.")
          boolean activate,
      @Doc(
              "`true` works out every formula and saves its result, for readers other than a spreadsheet. `false` keeps the results that were saved before, which may be of other rows. Without it, formulas have no result until a spreadsheet opens the file.")
          @Nullable Boolean recalculate) {
    public Settings {
      if (file == null && fileField == null) {
        throw new Refusal("set `file`, or `file-field`");
      }
      if (file != null && !BookWriter.isWorkbookName(file.text())) {
        throw new Refusal("file", "end the file's name in .xlsx or .xls, which sets its format");
      }
      if (!sheet.matches("(?!')[^\\\\/?*:\\[\\]\\p{Cc}]{1,31}(?<!')")) {
        throw new Refusal(
            "sheet",
            "a sheet's name has 1 to 31 characters, none of \\ / ? * : [ ], and no ' at either end");
      }
      checkCell(start);
      if (columns != null && columns.isEmpty()) {
        throw new Refusal("columns", "columns is empty; leave it out to write every field");
      }
    }
  }

  static void checkCell(String address) {
    if (!address.matches("(.+!)?\\$?[A-Za-z]{1,3}\\$?[1-9][0-9]{0,6}")
        || new CellReference(address).getCol() < 0) {
      throw new Refusal(address, Failure.quote(address) + " is not a cell; write one such as B3");
    }
  }

  @Override
  public OutputNames outputNames(Settings settings) {
    return settings.fileField() == null
        ? OutputNames.of(requireNonNull(settings.file()))
        : OutputNames.in(settings.folder());
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    Input input = planning.input();
    List<SheetColumn> columns =
        settings.columns() != null
            ? settings.columns()
            : input.fields().stream().map(field -> SheetColumn.of(field.name())).toList();
    List<SheetColumn.Bound> bound = columns.stream().map(column -> column.in(input)).toList();
    int fileField =
        settings.fileField() == null ? -1 : SheetColumn.textField(input, settings.fileField());
    LineageNotes notes = LineageNotes.of(planning);
    for (SheetColumn.Bound column : bound) {
      notes.fillsFrom(
          column.title(),
          Stream.of(column.settings().field(), column.settings().link())
              .filter(Objects::nonNull)
              .toList());
    }
    Location place = fileField < 0 ? requireNonNull(settings.file()) : settings.folder();
    notes.writesTo(
        fileField < 0
            ? new Location(place.text(), place.base(), Location.Wildcards.LITERAL)
            : new Location(place.text() + "/**", place.base()),
        false);
    notes.decidesRows(input, Stream.ofNullable(settings.fileField()).toList());
    planning.willOnlyWrite();
    List<InputFile> templates =
        settings.template() == null ? List.of() : planning.reads(settings.template());
    if (templates.size() > 1) {
      throw new Refusal("template", "template names " + templates.size() + " files; name one");
    }
    FillLayout layout =
        new FillLayout(settings, bound, templates.isEmpty() ? null : templates.get(0).stored());
    boolean updates = settings.ifFileExists() == IfFileExists.UPDATE;
    Books.Naming naming;
    if (fileField < 0) {
      OutputFile only = planning.writes(requireNonNull(settings.file()));
      if (updates) {
        planning.locks().hold(only);
      }
      naming = new Books.Naming(-1, "", name -> only);
    } else {
      OutputFolder folder = planning.writesIn(settings.folder());
      if (updates) {
        planning.locks().hold(folder);
      }
      naming =
          new Books.Naming(
              fileField, settings.file() == null ? null : whole(settings.file()), folder);
    }
    List<String> used =
        Stream.concat(
                columns.stream().flatMap(column -> Stream.of(column.field(), column.link())),
                Stream.of(settings.fileField()))
            .filter(Objects::nonNull)
            .toList();
    return Plan.sink(
            new Sink<Batch>() {
              @Override
              public Encoder<Batch> encoder(Context context) {
                return batch -> batch;
              }

              @Override
              public Writer<Batch> writer(Context context) {
                return new Books(layout, naming, context);
              }
            })
        .usingOnly(used);
  }

  private static String whole(Location file) {
    return file.isAddress() ? file.text() : file.path().toAbsolutePath().toString();
  }
}
