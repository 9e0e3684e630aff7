package dev.millrace.hop.mail;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import java.util.Map;

/**
 * A mail server as Hop states it, in the action or in a connection of the project.
 *
 * @param owner names the parameter for its password
 * @param keys Hop's names for its options there
 */
record SmtpOptions(Options options, String owner, Keys keys) {
  record Keys(
      String host,
      String port,
      String logsIn,
      String user,
      String password,
      String secure,
      String security,
      String oauth,
      String trusted,
      String checksName) {}

  private static final Keys IN_ACTION =
      new Keys(
          "server",
          "port",
          "use_auth",
          "auth_user",
          "auth_password",
          "use_secure_auth",
          "secureconnectiontype",
          "usexoauth2",
          "trusted_hosts",
          "check_server_identity");
  private static final Keys IN_CONNECTION =
      new Keys(
          "serverHost",
          "serverPort",
          "useAuthentication",
          "username",
          "password",
          "useSecureAuthentication",
          "secureConnectionType",
          "useXOAuth2",
          "trustedHosts",
          "checkServerIdentity");

  static SmtpOptions of(Options action, Variables variables) {
    Keys own = IN_ACTION;
    // Hop keeps the options that the others switch off.
    action.ignore(
        own.host,
        own.port,
        own.logsIn,
        own.user,
        own.password,
        own.secure,
        own.security,
        own.oauth,
        own.trusted,
        own.checksName);
    String name = action.text("connectionName");
    if (name.isEmpty()) {
      return new SmtpOptions(action, action.text("name"), own);
    }
    Options connection = Metadata.read("MailServerConnection", name, variables);
    connection.only("protocol", "SMTP");
    return new SmtpOptions(connection, name, IN_CONNECTION);
  }

  /** Returns the settings of {@code mail} for it. */
  Map<String, Object> settings(Site site) {
    Variables variables = site.variables();
    boolean usual = keys.equals(IN_CONNECTION);
    boolean secure = options.flag(keys.secure, usual);
    boolean logsIn = options.flag(keys.logsIn, usual);
    boolean startsInTls =
        secure && !options.text(keys.security, usual ? "TLS" : "").startsWith("TLS");
    if (secure) {
      options.off(keys.oauth);
      if (!options.text(keys.trusted).isEmpty()) {
        site.notices()
            .add(owner + " checks the mail server's certificate, whatever hosts it trusts.");
      }
    }
    String port = options.text(keys.port, startsInTls ? "465" : "25").strip();
    Live password =
        logsIn
            ? Passwords.setting(options.text(keys.password), owner, "PASSWORD", variables)
            : null;
    return Settings.with(
        "url",
        variables.live(
            (startsInTls ? "smtps://" : "smtp://")
                + options.required(keys.host).strip()
                + ":"
                + port),
        "user",
        password == null ? null : variables.live(options.text(keys.user)),
        "password",
        password,
        "tls",
        secure ? null : password == null ? "none" : "none-even-for-the-password");
  }
}
