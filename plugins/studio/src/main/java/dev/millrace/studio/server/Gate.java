package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Set;

/**
 * Lets in only the browser that was given the address. The token is in the path and not in a
 * cookie, which a browser would also send to other ports of this machine.
 */
final class Gate {
  private final String prefix;
  private final Set<String> hosts;

  Gate(int port) {
    byte[] token = new byte[24];
    new SecureRandom().nextBytes(token);
    prefix = "/" + Base64.getUrlEncoder().withoutPadding().encodeToString(token) + "/";
    hosts = Set.of("127.0.0.1:" + port, "localhost:" + port);
  }

  String prefix() {
    return prefix;
  }

  /** Returns the path after the token, or throws a {@link Rejection}. */
  String admit(String path, Headers headers) {
    String host = headers.getFirst("Host");
    String origin = headers.getFirst("Origin");
    if (host == null
        || !hosts.contains(host)
        || (origin != null && !origin.equals("http://" + host))) {
      throw new Rejection(HTTP_FORBIDDEN, "The studio answers only its own page.");
    }
    String given = path.substring(0, Math.min(path.length(), prefix.length()));
    if (!MessageDigest.isEqual(given.getBytes(UTF_8), prefix.getBytes(UTF_8))) {
      throw new Rejection(
          HTTP_FORBIDDEN,
          "Open the whole address that millrace studio printed. It changes at each start.");
    }
    return path.substring(prefix.length());
  }
}
