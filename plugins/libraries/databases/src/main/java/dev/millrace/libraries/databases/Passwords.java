package dev.millrace.libraries.databases;

import dev.millrace.api.settings.Secret;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a login's passwords out of what a driver says. */
final class Passwords {
  private static final String SECRET_NAME = "(?:password|passwd|pwd|secret|token)";
  private static final Pattern SECRET_PROPERTY = Pattern.compile("(?i)" + SECRET_NAME);
  private static final List<Pattern> IN_ADDRESS =
      List.of(
          Pattern.compile("(?is)" + SECRET_NAME + "\\w*=([^&]+)"),
          Pattern.compile("(?is)" + SECRET_NAME + "\\w*=(\\{.*?}|[^&;)]+)"),
          Pattern.compile("(?s)//[^/:@]*:(.+)@"),
          // A driver that takes this for a port quotes it up to the next delimiter.
          Pattern.compile("(?s)//[^/:@]*:([^/?:,@]+).*@"),
          Pattern.compile("(?s):[^/:@]+/([^/].*)@"));
  private static final int MOST_CAUSES = 8;

  private final String address;
  private final List<String> secrets = new ArrayList<>();

  Passwords(Login login) {
    address = login.url().text();
    if (login.password() != null) {
      secrets.add(login.password().reveal());
    }
    login.properties().entrySet().stream()
        .filter(property -> SECRET_PROPERTY.matcher(property.getKey()).find())
        .forEach(property -> secrets.add(property.getValue().reveal()));
    for (Pattern pattern : IN_ADDRESS) {
      for (Matcher found = pattern.matcher(address); found.find(); ) {
        secrets.add(found.group(1));
        secrets.add(decoded(found.group(1)));
      }
    }
    secrets.removeIf(String::isEmpty);
    secrets.sort(Comparator.comparing(String::length).reversed());
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  /** Returns the address without its login and its options. */
  String plainAddress() {
    return address
        .replaceFirst("(?s)(//|:)[^/:@=?;]*[:/](?!/)[^=]*@", "$1")
        .replaceFirst("(?s)[?;(].*", "")
        .replaceFirst("(?s)//.*@", "//")
        .replaceFirst("(?is)" + SECRET_NAME + "\\w*=.*", "");
  }

  String scrub(String text) {
    String plain = plainAddress();
    return Arrays.stream(text.split(Pattern.quote(address), -1))
        .map(this::masked)
        .collect(Collectors.joining(plain));
  }

  private String masked(String text) {
    String masked = text;
    for (String secret : secrets) {
      masked = masked.replace(secret, Secret.MASK);
    }
    return masked;
  }

  /** Returns a stand-in with the same stack traces, whose messages are safe to show. */
  Throwable scrub(Throwable thrown) {
    return scrub(thrown, MOST_CAUSES);
  }

  private Throwable scrub(Throwable thrown, int depth) {
    Throwable cause = thrown.getCause();
    Throwable copy =
        new Exception(
            scrub(thrown.toString()), cause == null || depth == 0 ? null : scrub(cause, depth - 1));
    copy.setStackTrace(thrown.getStackTrace());
    return copy;
  }
}
