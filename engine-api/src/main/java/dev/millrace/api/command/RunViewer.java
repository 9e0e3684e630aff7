package dev.millrace.api.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.pf4j.ExtensionPoint;

/**
 * The page that {@code millrace serve} shows, behind its own checks. It is registered with {@link
 * dev.millrace.api.ExtensionOf}, under {@link #NAME}. Any number of threads may call it.
 */
public interface RunViewer extends ExtensionPoint {
  /** The name of the one that is used. */
  String NAME = "runs";

  /** Where the page takes what a browser without scripts should show. */
  String NO_SCRIPT = "<noscript></noscript>";

  /** An answer, with its HTTP status and media type. */
  record Content(int status, String type, String text) {}

  /**
   * Answers a GET request. Without a page, it has nothing for any.
   *
   * @param path what follows the token; empty for the page itself
   * @param query decoded
   */
  Optional<Content> get(String path, String query, RunArchive archive, Path folder)
      throws IOException;
}
