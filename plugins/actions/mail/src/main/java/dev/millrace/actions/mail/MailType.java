package dev.millrace.actions.mail;

import dev.millrace.api.ConnectionType;
import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Tries a named connection to a mail server. It sends no mail. */
@Doc("A server that takes mail.")
@ExtensionOf(point = ConnectionType.class, name = "mail")
public final class MailType implements ConnectionType<MailServer> {
  @Override
  public Class<MailServer> settings() {
    return MailServer.class;
  }

  @Override
  public boolean takes(String url) {
    return url.matches("(?is)smtps?://.*");
  }

  @Override
  public String test(MailServer server, Surroundings surroundings)
      throws InterruptedException, GeneralSecurityException, IOException {
    new Smtp(server).send(null);
    return (server.user() == null ? "Connected" : "Logged in as " + server.user())
        + ". No mail was sent.";
  }
}
