package dev.millrace.transforms.tableinput;

import dev.millrace.libraries.databases.query.ResultField;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.List;
import java.util.Map;

/**
 * What to read.
 *
 * @param name stands in error rows where a file's name would
 */
record Query(String name, SqlStatement statement, List<ResultField> fields) {
  /**
   * MariaDB sends a float whole only for a statement that the server has prepared. Other queries do
   * without, since the driver then cannot give a date such as 2024-00-00.
   */
  Map<String, String> driverOptions() {
    return fields.stream().anyMatch(ResultField::isMariaFloat)
        ? Map.of("useServerPrepStmts", "true")
        : Map.of();
  }
}
