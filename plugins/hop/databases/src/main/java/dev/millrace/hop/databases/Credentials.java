package dev.millrace.hop.databases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a connection's passwords in parameters, to which a saved translation gives no value. */
record Credentials(String connection, Site site) {
  private static final String OBFUSCATED = "Encrypted ";
  private static final String SEED = "HOP_TWO_WAY_PASSWORD_ENCODER_SEED";
  private static final String USUAL_SEED = "0933910847463829827159347601486730416058";
  private static final Pattern SECRET_NAME = Pattern.compile("(?i)pass|pwd|secret|token");
  private static final Pattern IN_ADDRESS =
      Pattern.compile("(?is)(pass|pwd|secret|token|key)\\w*=|(//|thin:)[^/@]*[:/][^@]*@");

  /** Returns whether a saved translation leaves out the value of a variable. */
  static boolean isSecret(String variable) {
    return SECRET_NAME.matcher(variable).find();
  }

  @Nullable Live password(String written) {
    String value = site.variables().peek(written);
    if (written.matches("\\$\\{[^}]*}")
        && isSecret(written)
        && !value.startsWith(OBFUSCATED.strip())) {
      return site.variables().live(written);
    }
    String plain = revealed(value);
    return plain.isEmpty() ? null : secret("PASSWORD", plain);
  }

  Live address(String written) {
    String value = site.variables().peek(written);
    return IN_ADDRESS.matcher(value).find() ? secret("URL", value) : site.variables().live(written);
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

  /** Hop hides a password by an exclusive or with a number that everyone knows. */
  private String revealed(String value) {
    if (value.matches("(?s)AES2? .*")) {
      throw new Unsupported("a password that is encrypted with AES", "give it in a variable");
    }
    if (!(value + " ").startsWith(OBFUSCATED)) {
      return value;
    }
    String digits = value.substring(OBFUSCATED.length() - 1).strip();
    String seed =
        site.variables().isSet(SEED) ? site.variables().peek("${" + SEED + "}") : USUAL_SEED;
    if (digits.isEmpty()) {
      return "";
    }
    if (!digits.matches("-?\\p{XDigit}+") || !seed.matches("\\d+")) {
      throw new Refusal("the obfuscated password is damaged; enter it again in Hop");
    }
    return new String(new BigInteger(digits, 16).xor(new BigInteger(seed)).toByteArray(), UTF_8);
  }
}
