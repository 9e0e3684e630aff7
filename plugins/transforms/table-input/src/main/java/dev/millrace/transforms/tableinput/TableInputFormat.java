package dev.millrace.transforms.tableinput;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.profile.InputFormat;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Sql;
import java.util.List;
import java.util.Optional;

/** The data that {@code table-input} takes when no pipeline names it. */
@ExtensionOf(point = InputFormat.class, name = "table-input")
@Doc("A table of a SQLite file, a JDBC address or a named connection.")
public final class TableInputFormat implements InputFormat {
  private static final String SQLITE_TABLES =
      "select name from sqlite_master where type in ('table', 'view') and name not glob 'sqlite_*' order by 1";

  @Override
  public boolean claims(String name) {
    return name.startsWith("jdbc:") || InputFormat.endsIn(name, "db", "sqlite", "sqlite3");
  }

  @Override
  public boolean recognises(String start) {
    return start.startsWith("SQLite format 3\0");
  }

  @Override
  public String locationSetting() {
    return "url";
  }

  @Override
  public Optional<String> partSetting() {
    return Optional.of("table");
  }

  @Override
  public List<String> parts(Location file, Planning planning) {
    List<String> tables =
        Database.of(new ConnectionSettings(file, null, null, null), planning)
            .inspect(connection -> Sql.texts(connection, SQLITE_TABLES));
    if (tables.isEmpty()) {
      throw new Refusal(file.name() + " has no tables");
    }
    return tables;
  }

  @Override
  public boolean takesConnection() {
    return true;
  }
}
