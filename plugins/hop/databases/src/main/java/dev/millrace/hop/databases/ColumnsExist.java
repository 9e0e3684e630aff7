package dev.millrace.hop.databases;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Succeeds if a table has some columns. As in Hop, it tries to read them. */
@ExtensionOf(point = ActionTranslator.class, name = "columns_exist")
public final class ColumnsExist implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Rdbms database = new Rdbms(options.required("connection"), site);
    // SQLite takes a quoted name that it does not know for text, unless a table stands before it.
    String columns =
        options.all("fields/field").stream()
            .map(field -> ", t." + database.quoted(site.variables().fixed(field.required("name"))))
            .collect(joining());
    String table =
        database.qualifiedLater(options.text("schemaname"), options.required("tablename"));
    HopSql translation = HopSql.ofAction(database);
    String sql = "select 1" + columns + " from " + table + " t where 1 = 0";
    return translation.action(database.settings("sql", translation.translate(sql, true)));
  }
}
