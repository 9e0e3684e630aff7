package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Tests whether a table is there. */
@ExtensionOf(point = ActionTranslator.class, name = "table_exists")
public final class TableExists implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Rdbms database = new Rdbms(options.required("connection"), site);
    return List.of(
        new NativeAction(
            "table-exists",
            database.settings(
                "table",
                database.tableLater(options.text("schemaname"), options.required("tablename")))));
  }
}
