package dev.millrace.hop.databases;

import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.project.Secrets;
import dev.millrace.hop.project.Site;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a connection's passwords in parameters, to which a saved translation gives no value. */
record Credentials(String connection, Site site) {

  private static final String SEED = "HOP_TWO_WAY_PASSWORD_ENCODER_SEED";

  @Nullable Live password(String written) {
    String value = site.variables().peek(written);
    if (written.matches("\\$\\{[^}]*}")
        && Secrets.isNamedLikeOne(written)
        && !Passwords.isDisguised(value)) {
      return site.variables().live(written);
    }
    String plain = revealed(value);
    return plain.isEmpty() ? null : secret("PASSWORD", plain);
  }

  Live address(String written) {
    String value = site.variables().peek(written);
    return Secrets.isInAddress(value) ? secret("URL", value) : site.variables().live(written);
  }

  private Live secret(String role, String value) {
    String name =
        Pattern.compile("^\\d|[^\\p{L}\\d_]")
            .matcher(connection)
            .replaceAll(
                odd ->
                    odd.group().equals("-")
                        ? "-"
                        : "_" + Integer.toHexString(odd.group().codePointAt(0)));
    return site.variables().secret((name.startsWith("-") ? "_" : "") + name + "_" + role, value);
  }

  private String revealed(String value) {
    return Passwords.plain(
        value,
        site.variables().isSet(SEED)
            ? site.variables().peek("${" + SEED + "}")
            : Passwords.USUAL_SEED);
  }
}
