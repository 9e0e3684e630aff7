package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of the built page, which are in this plugin's jar. */
public final class Page {
  private static final String FOLDER = "/page/";
  private static final Pattern NAME = Pattern.compile("(?:assets/)?[\\w-]+\\.(html|js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private Page() {}

  /** Returns false if the jar was built without Node. */
  public static boolean isBuilt() {
    return Page.class.getResource(FOLDER + "index.html") != null;
  }

  static Reply file(String path) throws IOException {
    Matcher name = NAME.matcher(path.isEmpty() ? "index.html" : path);
    try (InputStream in =
        name.matches() ? Page.class.getResourceAsStream(FOLDER + name.group()) : null) {
      if (in == null) {
        throw new Rejection(HTTP_NOT_FOUND, "There is no such page.");
      }
      return new Reply(requireNonNull(TYPES.get(name.group(1))), in.readAllBytes());
    }
  }
}
