package dev.millrace.storage.sftp;

import dev.millrace.api.ConnectionType;
import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;

/** Tries a named connection to an SFTP server, by listing its folder. */
@Doc("An SFTP server.")
@ExtensionOf(point = ConnectionType.class, name = "sftp")
public final class SftpType implements ConnectionType<SftpConnection> {
  @Override
  public Class<SftpConnection> settings() {
    return SftpConnection.class;
  }

  @Override
  public boolean takes(String url) {
    return url.matches("(?is)sftp://.*");
  }

  @Override
  public String test(SftpConnection connection, Surroundings surroundings) throws IOException {
    String folder = connection.url().text().replaceFirst("/?$", "/");
    Path home = Login.usualHome();
    Login login = Login.of(SftpAddress.of(folder), connection, home);
    int found = new SftpStorage(home, Clock.systemUTC(), login).list(folder).size();
    return "Logged in as %s. Files and folders there: %s.".formatted(login.user(), found);
  }
}
