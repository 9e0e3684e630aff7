package dev.millrace.hop.rows;

import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Sql;
import java.util.List;

/** What becomes of the rows that are not the first of their kind. */
record Duplicates(boolean rejected, String description) {
  static Duplicates read(Options options) {
    return new Duplicates(options.flag("reject_duplicate_row"), options.text("error_description"));
  }

  boolean areWanted(Flow flow) {
    return rejected && flow.handlesErrors();
  }

  void reject(Flow flow, Rows rows, List<String> keys, String code) {
    flow.rejectOnly(
        rows,
        description.isEmpty()
            ? Sql.constant(null, Type.TEXT)
            : flow.variables().expression(description),
        String.join(",", keys),
        code);
  }
}
