package dev.millrace.libraries.databases;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.settings.Secret;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Names a database in a state file: with no password, and no option that leaves it the same. */
final class DatabaseAddress {
  private static final Pattern SCHEMA = Pattern.compile("[?&](currentSchema|options)=[^&]*");

  private DatabaseAddress() {}

  static String of(Login login, Database database) {
    SqliteFile file = database.file();
    if (file != null) {
      return file.path().toString();
    }
    String url = login.url().text();
    String place = database.toString().replace("//localhost", "//127.0.0.1");
    return switch (database.dialect().kind()) {
      case POSTGRESQL -> place.replace(":5432/", "/") + schema(url, login);
      case MARIADB -> place.replace("jdbc:mysql:", "jdbc:mariadb:").replace(":3306/", "/");
      // Any option may pick the database, and the user may pick the schema.
      case SQLITE, OTHER ->
          place
              + database.scrub(url.replaceFirst("^[^?;(]*", ""))
              + (login.user() == null ? "" : " as " + login.user());
    };
  }

  /** Returns it as it stays when the project, which has a folder, moves. */
  static String portable(Login login, Database database, Path home) {
    String place = of(login, database);
    SqliteFile file = database.file();
    if (file == null) {
      return place;
    }
    Path folder;
    try {
      folder = home.toAbsolutePath().toRealPath();
    } catch (IOException gone) {
      return place;
    }
    boolean isAbsolute = login.url().text().matches("(?is)jdbc:sqlite:(file:)?([a-z]:)?[/\\\\].*");
    return isAbsolute && !file.path().startsWith(folder)
        ? place
        : folder.relativize(file.path()).toString().replace('\\', '/');
  }

  private static String schema(String url, Login login) {
    Secret property = login.properties().get("currentSchema");
    return SCHEMA
            .matcher(url)
            .results()
            .map(option -> " " + option.group().substring(1))
            .collect(joining())
        + (property == null ? "" : " currentSchema=" + property.reveal());
  }
}
