package dev.millrace.hop.web.requests;

import static dev.millrace.hop.transform.Settings.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How Hop reaches a server: by a transform's own options, or by a REST connection. */
@FunctionalInterface
interface ServerAccess {
  /** Returns the settings {@code login}, {@code proxy} and {@code timeout}. */
  Map<String, Object> settings(WebSecrets secrets);

  /** Reads a transform's own options. */
  static ServerAccess read(Options options) {
    options.ignore("connectionTimeout", "closeIdleConnectionsTime", "trustStorePassword");
    options.ignore("preemptive", "non_preemptive_basic_auth");
    refuseCertificates(options, options.flag("urlInField") ? "" : options.text("url"));
    String user = options.text("httpLogin");
    String password = options.text("httpPassword");
    String host = options.text("proxyHost");
    String port = options.text("proxyPort");
    String timeout = options.text("readTimeout|socketTimeout");
    return secrets ->
        with(
            "login",
            secrets.site().variables().peek(user).isBlank() ? null : basic(secrets, user, password),
            "proxy",
            proxy(secrets, host, port, ""),
            "timeout",
            timeout(secrets, timeout));
  }

  /** Reads a REST connection. */
  static ServerAccess ofConnection(Options options) {
    refuseCertificates(options, options.text("base_url"));
    return secrets -> {
      Variables variables = secrets.site().variables();
      String user = variables.peek(options.text("proxy_username"));
      String login =
          user.isEmpty()
              ? ""
              : encoded(user)
                  + ":"
                  + encoded(secrets.revealed(options.text("proxy_password")))
                  + "@";
      String scheme = variables.fixed(options.text("proxy_scheme", "http")).strip();
      String host = options.text("proxy_host");
      if (!host.isEmpty() && !scheme.equalsIgnoreCase("http")) {
        throw new Unsupported("a proxy that is reached by " + scheme);
      }
      return with(
          "login",
          login(options, secrets),
          "proxy",
          bypasses(options, variables)
              ? "none"
              : proxy(secrets, host, options.text("proxy_port"), login),
          "timeout",
          timeout(secrets, options.text("read_timeout")));
    };
  }

  private static void refuseCertificates(Options options, String url) {
    boolean trustsAll = options.flag("ignoreSsl");
    boolean hasStore = !options.text("trustStoreFile|keyStoreFile").isEmpty();
    if (trustsAll && !url.startsWith("http://")) {
      throw new Unsupported("ignoring the server's certificate", "have Java trust it");
    } else if (hasStore && !url.startsWith("http://")) {
      throw new Unsupported("a trust store or a key store", "give it to Java in JAVA_OPTS");
    }
  }

  private static @Nullable Map<String, Object> login(Options options, WebSecrets secrets) {
    Variables variables = secrets.site().variables();
    String type = options.text("auth_type", "API Key").strip().toLowerCase(Locale.ROOT);
    Predicate<String> has = option -> !secrets.revealed(options.text(option)).isEmpty();
    if (type.equals("basic") && has.test("username") && has.test("password")) {
      return basic(secrets, options.text("username"), options.text("password"));
    } else if (type.equals("bearer") && has.test("bearer_token")) {
      return with("token", secrets.password("TOKEN", options.text("bearer_token")));
    } else if (type.equals("api key")
        && has.test("auth_header_name")
        && has.test("auth_header_value")) {
      String prefix = variables.fixed(options.text("auth_header_prefix"));
      Live key = secrets.password("API_KEY", options.text("auth_header_value"));
      return with(
          "api-key",
          with(
              "header",
              variables.live(options.text("auth_header_name")),
              "value",
              Live.of(prefix, prefix.isEmpty() ? "" : " ", key)));
    } else if (type.equals("oauth 2")) {
      options.only("oauth2_grant", "CLIENT_CREDENTIALS");
      String scope = variables.fixed(options.text("oauth2_scope")).strip();
      return with(
          "oauth2",
          with(
              "token-url",
                  variables.live(secrets.address("TOKEN_URL", options.text("oauth2_token_url"))),
              "client-id", variables.live(options.text("oauth2_client_id")),
              "client-secret",
                  secrets.password("CLIENT_SECRET", options.text("oauth2_client_secret")),
              "secret-in", options.flag("oauth2_credentials_in_body") ? "body" : null,
              "scope", scope.isEmpty() ? null : List.of(scope.split("\\s+", -1))));
    }
    return null;
  }

  private static Map<String, Object> basic(WebSecrets secrets, String user, String password) {
    // A user without a password is a key.
    return secrets.revealed(password).isEmpty()
        ? with("user", secrets.password("API_KEY", user))
        : with(
            "user",
            secrets.site().variables().live(user),
            "password",
            secrets.password("PASSWORD", password));
  }

  /** Hop takes no proxy from the environment. */
  private static Object proxy(WebSecrets secrets, String host, String port, String login) {
    Variables variables = secrets.site().variables();
    String name = variables.peek(host).strip();
    if (name.isEmpty()) {
      return "none";
    }
    String number = variables.peek(port).strip().matches("\\d+") ? port.strip() : "8080";
    String address = "http://" + login + host.strip() + ":" + number;
    return login.isEmpty()
        ? variables.live(address)
        : secrets.hidden("PROXY", variables.peek(address));
  }

  /** Returns whether the connection's own host is among those that need no proxy. */
  private static boolean bypasses(Options options, Variables variables) {
    String patterns = variables.fixed(options.text("non_proxy_hosts"));
    if (patterns.isBlank() || options.text("proxy_host").isEmpty()) {
      return false;
    }
    Matcher host =
        Pattern.compile("://(?:[^/@]*@)?([^/:?]+)")
            .matcher(variables.fixed(options.text("base_url")));
    if (!host.find()) {
      throw new Unsupported(
          "a list of hosts that need no proxy, in a connection without a base URL,");
    }
    return Stream.of(patterns.split("[|,;]", -1))
        .map(pattern -> "(?i)" + Pattern.quote(pattern.strip()).replace("*", "\\E.*\\Q"))
        .anyMatch(host.group(1)::matches);
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Without a limit, Hop waits as long as it takes. */
  private static String timeout(WebSecrets secrets, String written) {
    String millis = secrets.site().variables().fixed(written).strip();
    return millis.matches("[1-9]\\d{0,8}") ? millis + "ms" : "1h";
  }
}
