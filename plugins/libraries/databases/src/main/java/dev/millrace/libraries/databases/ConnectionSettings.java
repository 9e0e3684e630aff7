package dev.millrace.libraries.databases;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Secret;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the settings of a transform or action name a database. Hold it {@code @Inline}. */
public record ConnectionSettings(
    @Doc("The path of a SQLite file, or a JDBC address such as jdbc:postgresql://host/shop.")
        @Nullable Location url,
    @Doc("The user to log in as.") @Nullable String user,
    @Doc("The user's password. No message shows it.") @Nullable Secret password,
    @Doc("The name of a connection, in place of url, user and password.")
        @Nullable String connection) {
  public ConnectionSettings {
    if (connection == null && url == null) {
      throw new Refusal("name the database with url, or with connection");
    }
    if (connection != null && (url != null || user != null || password != null)) {
      throw new Refusal("connection", "give either connection, or url, user and password");
    }
  }

  Login login(Surroundings surroundings) {
    return connection == null
        ? new Login(Objects.requireNonNull(url), user, password, Map.of())
        : surroundings.connection(connection, Login.class);
  }
}
