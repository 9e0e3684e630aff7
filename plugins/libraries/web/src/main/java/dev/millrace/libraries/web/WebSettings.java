package dev.millrace.libraries.web;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the settings of a transform or action name a web service. Hold it {@code @Inline}. */
public record WebSettings(
    @Doc("The address, or with `connection` what follows that one's `url`.") @Nullable Argument url,
    @Doc("The name of a connection. Without it, the one whose `url` starts the address, if any.")
        @Nullable String connection,
    @Default("{}") @Doc("Parameters to add to the address.") Map<String, Argument> query,
    @Default("{}")
        @Doc("Headers to send. They go to no other host or port, and no message shows them.")
        Map<String, Secret> headers,
    @Doc("How long the server may stay silent. Without it, the connection's, or else 30 s.")
        @Nullable Duration timeout,
    @Doc("How often to try again what is safe to repeat. Without it, the connection's, or else 4.")
        @Nullable Integer retries) {
  public WebSettings {
    WebConnection.checkLimits(timeout, retries);
  }

  /**
   * Returns the {@code url}, or empty text. A value from the data is percent-encoded, unless it is
   * an address that starts the {@code url}.
   */
  public String address() {
    if (url == null) {
      return "";
    } else if (!url.known()) {
      // Only a check comes here, and it sends nothing. The run may tell even the host.
      return url.text().matches("(?s)https?://[\\w.:-]+/.*")
          ? url.text()
          : "http://unknown.invalid";
    }
    StringBuilder address = new StringBuilder();
    int at = 0;
    for (Origin.Span span : url.origin().data()) {
      address.append(notFromData(url, at, span.start()));
      at = span.end();
      String value = url.text().substring(span.start(), at);
      if (value.matches("\\.{0,2}") && address.indexOf("?") < 0) {
        throw new Refusal(
            "url",
            Failure.quote(value)
                + " comes from the data, and would lead the url elsewhere; to allow that, write ${path:NAME} in place of ${NAME}");
      }
      boolean isAddress = span.start() == 0 && new Location(value, url.base()).isAddress();
      // An address from the data names no field.
      address.append(isAddress ? value.replace("{", "%7B") : Address.encode(value));
    }
    return address.append(notFromData(url, at, url.text().length())).toString();
  }

  /** A parameter names no field, and unless it starts the address, it does not end it either. */
  private static String notFromData(Argument url, int from, int to) {
    List<Origin.Span> filled = url.origin().filled();
    int start = filled.isEmpty() || filled.get(0).start() > 0 ? 0 : filled.get(0).end();
    StringBuilder text = new StringBuilder();
    for (int at = from; at < to; at++) {
      char letter = url.text().charAt(at);
      boolean means = "{}\\".indexOf(letter) >= 0 || (letter == '#' && at >= start);
      text.append(means && url.origin().isFilled(at) ? Address.encode("" + letter) : letter);
    }
    return text.toString();
  }

  /** Leaves out the address, which may hold a password. */
  @Override
  public String toString() {
    return "a web service";
  }
}
