package dev.millrace.hop.web.json;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.output.DocumentFiles;
import dev.millrace.hop.output.DocumentRows;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Puts blocks of rows in JSON documents, for a field or for files. */
@ExtensionOf(point = TransformTranslator.class, name = "jsonoutput")
public final class PlainJsonOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    JsonOperation operation = JsonOperation.read(options);
    String field = options.text("outputValue", "outputValue");
    String block = options.all("jsonBloc").isEmpty() ? "data" : options.text("jsonBloc");
    String size = options.all("nrRowsInBloc").isEmpty() ? "0" : options.text("nrRowsInBloc");
    List<Map.Entry<String, String>> elements =
        options.all("fields/field").stream()
            .map(each -> Map.entry(each.text("element", each.text("name")), each.required("name")))
            .toList();
    options.ignore("addToResult", "createParentFolder", "file/create_parent_folder");
    DocumentFiles files = files(options);
    boolean waitsForRows = options.flag("doNotOpenNewFileInit|file/DoNotOpenNewFileInit");
    if (operation == JsonOperation.FIELD) {
      options.ignore("file", "fileAsCommand", "partNrInFilename", "fileCompression");
    } else {
      options.required("fileName|file/name");
      options.off("fileAsCommand", "partNrInFilename", "file/haspartno", "file/servlet_output");
      options.only("fileCompression", "None");
      traits.writes(Store.FILES);
      if (!files.numbersCopies()) {
        traits.copiesAreOne();
      }
    }
    return flow -> {
      Variables variables = flow.variables();
      Rows input = flow.input();
      String rows = variables.fixed(size).strip();
      long perBlock = rows.matches("\\d{1,9}") ? Long.parseLong(rows) : 0;
      String key = JsonSpelling.escaped(JacksonText.quoted(variables.fixed(block)));
      JsonFrame frame = new JsonFrame(key, true, false);
      String object = object(input, elements, variables);
      if (operation != JsonOperation.FIELD) {
        // Hop numbers the file unless the size is written as a number below 1.
        long perFile = perBlock > 0 || size.matches("0+|-\\d+") ? perBlock : Long.MAX_VALUE;
        frame.write(flow, DocumentRows.of(input, perFile), object, files, waitsForRows);
      }
      flow.give(
          operation == JsonOperation.FILE
              ? input
              : blocks(input, object, frame, perBlock, input.freeName(variables.fixed(field))));
    };
  }

  private static DocumentFiles files(Options options) {
    String own = options.text("dateTimeFormat");
    String usual =
        (options.flag("dateInFilename|file/add_date") ? "_yyyyMMdd" : "")
            + (options.flag("timeInFilename|file/add_time") ? "_HHmmss" : "");
    return new DocumentFiles(
        options.text("fileName|file/name"),
        options.flag("specifyingFormat") && !own.isEmpty() ? own : usual,
        options.flag("transformNrInFilename|file/split"),
        UnaryOperator.identity(),
        options.text("extension|file/extention"),
        options.text("encoding"),
        options.flag("fileAppended|file/append")
            ? DocumentFiles.Mode.APPEND
            : DocumentFiles.Mode.REPLACE);
  }

  private static String object(
      Rows input, List<Map.Entry<String, String>> elements, Variables variables) {
    // Hop's keys come in the order of a hash table.
    Map<String, String> members = new HashMap<>();
    for (Map.Entry<String, String> element : elements) {
      HopField field = input.field(element.getValue());
      String value = JsonSpelling.valueOf(field);
      members.put(
          variables.fixed(element.getKey()),
          field.type() == HopType.NUMBER
              ? "case when isfinite(%s) then %s end".formatted(field.sql(), value)
              : value);
    }
    return call("hop_json_escape", JsonSpelling.object(members));
  }

  /** Gives the last row of each block with its document. A block that is not full has nulls. */
  private static Rows blocks(Rows input, String object, JsonFrame frame, long size, String field) {
    HopField result = new HopField(field, HopType.STRING);
    if (size == 1) {
      return input.calculate(Map.of(result, frame.around(object, "true")));
    }
    String count = input.freeName("hop_count");
    Map<String, String> aggregates = new LinkedHashMap<>();
    aggregates.put(field, call("string_agg", object, frame.separator()));
    aggregates.put(count, "count(*)");
    Map<HopField, String> values = new LinkedHashMap<>();
    for (HopField each : input.fields()) {
      values.put(each, "case when %s = %d then %s end".formatted(count, size, each.sql()));
    }
    values.put(result, frame.around(result.sql(), "false"));
    return DocumentRows.of(input, size)
        .gathered(input.fields(), aggregates)
        .calculate(values)
        .drop(List.of(count));
  }
}
