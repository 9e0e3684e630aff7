package dev.millrace.hop.workflows.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.workflows.Effects;
import java.net.URLEncoder;
import java.util.Map;

/** The server of one of Hop's SFTP actions, as a native connection. */
final class SftpServer {
  /** Names a file of host keys, for the actions that cannot. */
  private static final String KNOWN_HOSTS = "SFTP_KNOWN_HOSTS";

  private SftpServer() {}

  /**
   * Declares the connection, and returns the address of the action's folder, with its last slash.
   */
  static Live folder(Options action, Site site, Effects effects) {
    Variables variables = site.variables();
    action.ignore(
        "servername",
        "serverport",
        "username",
        "password",
        "usekeyfilename",
        "keyfilename",
        "keyfilepass",
        "compression",
        "proxyType",
        "proxyHost",
        "proxyPort",
        "proxyUsername",
        "proxyPassword",
        "preserveTargetFileTimestamp");
    String named = variables.fixed(action.text("connection")).strip();
    Options server = named.isEmpty() ? action : Metadata.read("sftp-connection", named, variables);
    if (!variables.fixed(server.text("proxyHost")).isEmpty()) {
      throw new Unsupported("SFTP through a proxy");
    }
    String user = server.required("username");
    String host = server.required("servername|serverName").strip();
    String port = server.text("serverport|serverPort", "22").strip();
    Live url =
        Live.of(
            "sftp://",
            variables.peek(user).matches("[^@/:%]*")
                ? variables.live(user)
                : escaped(variables.fixed(user)),
            "@",
            variables.live(host + ":" + port));
    String owner = named.isEmpty() ? variables.peek(user + "_" + host) : named;
    boolean byKey = server.flag("usekeyfilename|useKeyFile");
    String knownHosts = named.isEmpty() ? "" : server.text("knownHostsFile");
    if (knownHosts.isEmpty() && variables.isSet(KNOWN_HOSTS)) {
      knownHosts = "${" + KNOWN_HOSTS + "}";
    }
    Map<String, Object> connection =
        Settings.with(
            "url", url,
            "password", Passwords.setting(server.text("password"), owner, "PASSWORD", variables),
            "key", byKey ? variables.path(server.required("keyfilename|keyFilename")) : null,
            "passphrase",
                byKey
                    ? Passwords.setting(
                        server.text("keyfilepass|keyPassphrase"), owner, "PASSPHRASE", variables)
                    : null,
            "known-hosts", knownHosts.isEmpty() ? null : variables.path(knownHosts));
    if (!effects.connects(action.text("name"), connection)) {
      throw new Unsupported("a second way to log in to one SFTP account");
    }
    String folder = action.text("sftpdirectory");
    String now = variables.peek(folder);
    // Whether it starts at the root cannot be left to a variable that has no value yet.
    Live path =
        now.startsWith("${") ? Live.literal(variables.fixed(folder)) : variables.live(folder);
    return Live.of(
        url,
        folder.startsWith("/") ? "" : now.startsWith("/") ? "/" : "/~/",
        path,
        folder.isEmpty() || folder.endsWith("/") ? "" : "/");
  }

  private static String escaped(String user) {
    return URLEncoder.encode(user, UTF_8).replace("+", "%20");
  }
}
