package dev.millrace.api.file;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Secret;
import java.time.Duration;
import java.util.Map;

/**
 * How to read an {@code http} or {@code https} address. An input has it as an {@link Inline}
 * setting.
 *
 * @param headers sent to the address's own server, and to no other that it redirects to
 * @param timeout the longest silence
 */
public record Http(
    @Default("{}") @Doc("For an `http(s)` address: headers to send, such as `Authorization`.")
        Map<String, Secret> headers,
    @Default("30s") @Doc("For an `http(s)` address: how long the server may stay silent.")
        Duration timeout) {
  /** What a user who sets nothing gets. */
  public static final Http DEFAULT = new Http(Map.of(), Duration.ofSeconds(30));

  /** Refuses a timeout of nothing. */
  public Http {
    if (timeout.isZero()) {
      throw new Refusal("timeout", "the timeout must be more than 0");
    }
  }
}
