package dev.millrace.hop.files;

import static dev.millrace.hop.files.FileOptions.ifAny;
import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Trim;
import java.util.List;
import java.util.Map;

/** Writes a text file, and passes the rows on. */
@ExtensionOf(point = TransformTranslator.class, name = "textfileoutput")
public final class TextFileOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.FILES);
    options.off("file/servlet_output", "file/is_command");
    options.ignore("create_parent_folder", "file/add_to_result_filenames");
    OutputName name = OutputName.read(options);
    if (!name.numbersCopies()) {
      traits.copiesAreOne();
    }
    Writing writing =
        new Writing(
            name,
            Punctuation.read(options),
            FileField.Listing.read(options),
            options.flag("header"),
            options.flag("footer"),
            options.text("endedLine"),
            options.text("encoding"),
            options.flag("file/append"),
            options.flag("file/do_not_open_new_file_init"),
            options.flag("file/fast_dump"));
    if (!name.field().isEmpty() && (writing.footer() || !writing.ending().isBlank())) {
      throw new Unsupported("a footer or an ending line, in files that a field names,");
    }
    return writing;
  }

  private record Writing(
      OutputName name,
      Punctuation written,
      FileField.Listing listing,
      boolean header,
      boolean footer,
      String ending,
      String encoding,
      boolean append,
      boolean waitsForRows,
      boolean dump)
      implements Recipe {

    @Override
    public void build(Flow flow) {
      Variables variables = flow.variables();
      Rows input = flow.getsRows() ? flow.input() : null;
      if (input == null) {
        withoutRows(flow);
        return;
      }
      Punctuation marks = written.resolved(variables);
      List<OutputColumn> columns = OutputColumn.all(input, listing.fields(variables), dump);
      String last = variables.fixed(ending).isBlank() ? "" : variables.fixed(ending);
      Helpers helpers = new Helpers(input);
      Map<String, Object> settings =
          name.settings(flow, helpers, (header ? 1 : 0) + (footer ? 1 : 0), !last.isEmpty());
      settings.putAll(marks.settings(columns, helpers));
      settings.putAll(
          common(
              variables,
              header,
              (footer ? marks.header(columns) + marks.lineEndText() : "") + last,
              waitsForRows && last.isEmpty()));
      Rows rows = helpers.dropFrom(helpers.rows().then("csv-output", settings));
      flow.give(rows.describe(columns.stream().map(OutputColumn::field).toList()));
    }

    /** Hop still makes the file, with the header of the listed fields. */
    private void withoutRows(Flow flow) {
      Variables variables = flow.variables();
      String last = variables.fixed(ending).isBlank() ? "" : variables.fixed(ending);
      if (!name.field().isEmpty() || (waitsForRows && last.isEmpty())) {
        flow.give(flow.input());
        return;
      }
      Punctuation marks = written.resolved(variables);
      List<OutputColumn> columns =
          listing.fields(variables).stream()
              .map(each -> new OutputColumn(each.name(), each.field(), Trim.NONE, "", true, false))
              .toList();
      boolean heads = header && !append && !waitsForRows && !columns.isEmpty();
      Helpers helpers =
          new Helpers(flow.source("generate", with("rows", 0, "fields", with("none", ""))));
      Map<String, Object> settings = name.settings(flow, helpers, 0, false);
      settings.putAll(
          common(
              variables,
              false,
              (heads ? marks.header(columns) + marks.lineEndText() : "") + last,
              false));
      helpers.rows().then("csv-output", settings);
    }

    /** Hop writes formulas as they are, and appends its own line ends whatever the file has. */
    private Map<String, Object> common(
        Variables variables, boolean heads, String after, boolean needsRows) {
      return with(
          "header",
          heads ? null : Boolean.FALSE,
          "footer",
          ifAny(after),
          "encoding",
          FileOptions.encoding(encoding, variables),
          "formulas",
          "keep",
          "append",
          onlyIf(append),
          "match-file",
          append ? Boolean.FALSE : null,
          "write-empty",
          needsRows ? Boolean.FALSE : null);
    }
  }
}
