package dev.millrace.libraries.databases;

import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Secret;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A named connection to a database. */
public record Login(
    @Doc("The path of a SQLite file, or a JDBC address.") Location url,
    @Doc("The user to log in as.") @Nullable String user,
    @Doc("The user's password.") @Nullable Secret password,
    @Default("{}") @Doc("Options for the driver.") Map<String, Secret> properties) {
  /** Leaves out the address, which may hold a password. */
  @Override
  public String toString() {
    return "a login";
  }
}
