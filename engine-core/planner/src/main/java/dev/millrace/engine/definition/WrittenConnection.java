package dev.millrace.engine.definition;

import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named connection as it stands in its file.
 *
 * @param environment the one that it belongs to, if any
 * @param parameters those that it sees
 */
public record WrittenConnection(
    Node.Entry entry, @Nullable String environment, Parameters parameters) {
  private static final String VARIABLE = "env:";

  /** Returns its {@code url}, which may hold a password, or empty text. */
  public String url() {
    return entry.value() instanceof Node.Mapping keys && keys.get("url") instanceof Node.Scalar url
        ? url.text()
        : "";
  }

  /** Returns that with enough filled in to tell its scheme, if that can be. */
  public String urlForScheme() {
    if (!url().startsWith("${")) {
      return url();
    }
    Problems unheard = new Problems();
    try {
      return new Binder(parameters.copy(unheard), unheard)
          .text(new Node.Scalar(url(), entry.key().place()), "url")
          .text();
    } catch (Invalid e) {
      return url();
    }
  }

  /** Returns the environment variables that it names. */
  public List<String> variables() {
    return entry
        .value()
        .scalars()
        .flatMap(scalar -> Secrets.namesIn(scalar.text()).stream())
        .filter(name -> name.startsWith(VARIABLE))
        .map(name -> name.substring(VARIABLE.length()))
        .distinct()
        .toList();
  }
}
