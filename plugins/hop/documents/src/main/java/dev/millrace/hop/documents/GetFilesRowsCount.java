package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The number of rows in some files, or in the file that each input row names. */
@ExtensionOf(point = TransformTranslator.class, name = "getfilesrowscount")
public final class GetFilesRowsCount implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    options.ignore("isaddresult");
    boolean fromField = options.flag("filefield");
    String field = options.text("filename_Field");
    FileList files = FileList.read(options, !fromField);
    String rows = options.required("rows_count_fieldname");
    String counted = options.text("files_count_fieldname");
    boolean countsFiles = options.flag("files_count") && !counted.isEmpty();
    String own = options.text("row_separator");
    String separator =
        options.choice(
            "rowseparator_format",
            Map.of(
                "CARRIAGERETURN",
                "\r",
                "LINEFEED",
                "\n",
                "CRLF",
                "\r\n",
                "TAB",
                "\t",
                "CUSTOM",
                ""));
    boolean smart = options.flag("smartCount");
    return flow -> {
      Variables variables = flow.variables();
      Rows input = fromField ? flow.input() : null;
      List<String> taken = new ArrayList<>(input == null ? List.of() : input.names());
      String rowsField = Rows.freeName(variables.fixed(rows), taken);
      taken.add(rowsField);
      Map<String, Object> settings = AddedFields.source(flow, input, field, files);
      settings.putAll(
          with(
              "rows-field",
              rowsField,
              "files-field",
              countsFiles ? Rows.freeName(variables.fixed(counted), taken) : null,
              "separator",
              separator.isEmpty()
                  ? variables.fixed(own).replaceFirst("(?s)(?<=.).*", "")
                  : separator,
              "count-last",
              onlyIf(smart)));
      new AddedFields(taken, variables).give(flow, input, "hop-line-count", settings);
    };
  }
}
