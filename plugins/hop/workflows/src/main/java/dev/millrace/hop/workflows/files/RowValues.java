package dev.millrace.hop.workflows.files;

import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.workflows.calls.Callees;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the latest rows by position, as Hop's actions do with "from previous result". */
final class RowValues {
  private final RowSet rows;
  private final Variables variables;

  RowValues(ActionPlanning planning) {
    rows = planning.rows("latest");
    variables = Variables.of(Callees.variables(Map.of(), planning));
  }

  /** Returns each row's values as Hop writes them. A row must have some number of fields. */
  List<List<String>> read(int least) throws IOException {
    List<List<String>> all = new ArrayList<>();
    ResultFields fields = new ResultFields(rows.fields());
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      for (int row = 0; row < batch.size(); row++) {
        List<String> values = new ArrayList<>();
        for (HopField field : fields.fields()) {
          values.add(fields.text(field.name(), batch, row));
        }
        if (values.size() < least) {
          throw new Failure(
              "the result rows need %s fields, and have %s".formatted(least, values.size()));
        }
        all.add(values);
      }
    }
    return all;
  }

  /** Returns a value with its variables filled in, none of which may be empty. */
  String filled(String value) {
    for (String name : variables.namesBehind(value)) {
      if (variables.peek("${" + name + "}").isEmpty()) {
        throw new Failure("a result row uses the variable " + name + ", which is empty");
      }
    }
    return variables.peek(value);
  }

  /** Returns the file that a value names. */
  Location location(String value) {
    return exactly(FileScheme.address(filled(value)));
  }

  static Location exactly(String address) {
    return new Location(address, Path.of(""), Location.Wildcards.LITERAL);
  }
}
