package dev.millrace.api.command;

import java.util.List;
import org.pf4j.ExtensionPoint;

/**
 * A subcommand of {@code millrace}. It is registered with {@link dev.millrace.api.ExtensionOf},
 * under the word that users type, and its {@link dev.millrace.api.settings.Doc} shows in the help.
 */
public interface Command extends ExtensionPoint {
  /**
   * Does the work, and returns the exit status.
   *
   * @param arguments those after the command's name, less {@code --plugins} and {@code --verbose}
   */
  int run(List<String> arguments, Installation millrace) throws Exception;
}
