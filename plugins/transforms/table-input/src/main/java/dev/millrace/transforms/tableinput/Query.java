package dev.millrace.transforms.tableinput;

import dev.millrace.libraries.databases.query.ResultField;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.util.List;

/**
 * What to read.
 *
 * @param name stands in error rows where a file's name would
 */
record Query(String name, SqlStatement statement, List<ResultField> fields) {}
