package dev.millrace.hop.web.requests;

import dev.millrace.api.settings.Secret;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import java.util.regex.Pattern;

/**
 * Keeps passwords and tokens in parameters, to which a saved translation gives no value.
 *
 * @param owner what the names of those parameters start with
 */
record WebSecrets(String owner, Site site) {
  private static final String SEED = "HOP_TWO_WAY_PASSWORD_ENCODER_SEED";

  /** Returns them for a transform or a connection, whose names may be alike. */
  static WebSecrets of(String name, String kind, Site site) {
    String plain =
        Pattern.compile("^\\d|[^\\p{L}\\d_]")
            .matcher(name)
            .replaceAll(odd -> "_" + Integer.toHexString(odd.group().codePointAt(0)));
    return new WebSecrets(plain + "_" + kind, site);
  }

  /** Returns a password as it is typed. */
  String revealed(String written) {
    Variables variables = site.variables();
    return Passwords.plain(
        variables.peek(written),
        variables.isSet(SEED) ? variables.peek("${" + SEED + "}") : Passwords.USUAL_SEED);
  }

  /** Returns the parameter for a password: its own variable, if it is nothing else. */
  Live password(String role, String written) {
    String value = site.variables().peek(written);
    boolean isVariable = written.matches("\\$\\{[\\p{L}_][\\p{L}\\p{N}_.-]*}");
    return (isVariable && site.terms().isKept() && !Passwords.isDisguised(value))
        ? site.variables().secret(written.substring(2, written.length() - 1), value)
        : hidden(role, revealed(written));
  }

  Live hidden(String role, String value) {
    return site.variables().secret(owner + "_" + role, value);
  }

  /** Returns an address with variables, or one variable in its place if it spells out a key. */
  String address(String role, String written) {
    boolean holdsKey =
        Secret.inAddress(written).stream().anyMatch(part -> !part.matches("\\$\\{[^}]*}"))
            || Pattern.compile("(?i)[?&][\\w-]*key=(?!\\$\\{)").matcher(written).find();
    return holdsKey ? hidden(role, site.variables().peek(written)).text() : written;
  }
}
