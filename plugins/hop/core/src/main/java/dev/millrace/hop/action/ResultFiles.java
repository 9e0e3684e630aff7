package dev.millrace.hop.action;

import dev.millrace.api.call.Handover;
import dev.millrace.api.call.Reach;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The file names in Hop's result. They are one parameter, with a path or address on each line. A
 * workflow that mentions it is refused where it could differ from Hop's list.
 */
public final class ResultFiles {
  public static final String NAME = "HOP_RESULT_FILES";

  /** Also its value before anything is added, as with any variable that is not set. */
  public static final String REFERENCE = "${" + NAME + "}";

  private ResultFiles() {}

  /** Returns the setting that gives an action the list. */
  public static Live list(Variables variables) {
    return variables.live(REFERENCE);
  }

  /** Returns the action that empties it. */
  public static NativeAction clearing() {
    return new NativeAction(
        "set", Settings.with("parameters", Map.of(NAME, ""), "reach", "root"), Set.of(NAME));
  }

  /** Returns the paths and addresses in a list, each once. */
  public static Set<String> parse(String list) {
    Set<String> files = new LinkedHashSet<>();
    for (String line : list.split("\n", -1)) {
      if (!line.isEmpty() && !line.equals(REFERENCE)) {
        files.add(line.replace("%0A", "\n").replace("%25", "%"));
      }
    }
    return files;
  }

  /** Returns the line for a path or an address. */
  public static String line(String file) {
    return whole(file).replace("%", "%25").replace("\n", "%0A");
  }

  /** Returns the one spelling that a path has in the list. */
  public static String whole(String file) {
    return new Location(file, Path.of("")).isAddress()
        ? file
        : Path.of(file).toAbsolutePath().normalize().toString();
  }

  /** Returns what hands a new list on. */
  public static Handover handover(Collection<String> files) {
    Origin origin = Origin.WRITTEN;
    for (String file : files) {
      for (String password : Secret.inAddress(file)) {
        origin = origin.withSecret(password);
      }
    }
    String list = files.stream().map(ResultFiles::line).collect(Collectors.joining("\n"));
    return Handover.of(Map.of(NAME, new Argument(list, Path.of("")).from(origin)), Reach.ROOT);
  }

  /** Returns the outline of that, for a check. */
  public static Handover outline() {
    return Handover.of(Map.of(NAME, Argument.UNKNOWN), Reach.ROOT);
  }
}
