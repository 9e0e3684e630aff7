package dev.millrace.hop.action;

import dev.millrace.api.call.Handover;
import dev.millrace.api.call.Reach;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file names in Hop's result. They are one parameter, with a path or address on each line, and
 * after tabs perhaps its type, and the pipeline and transform that added it. A workflow that
 * mentions it is refused where it could differ from Hop's list.
 */
public final class ResultFiles {
  public static final String NAME = "HOP_RESULT_FILES";

  /** Also its value before anything is added, as with any variable that is not set. */
  public static final String REFERENCE = "${" + NAME + "}";

  private static final String SPOILT = "%?";

  private ResultFiles() {}

  /** Returns the setting that gives an action the list. */
  public static Live list(Variables variables) {
    return variables.live(REFERENCE);
  }

  /**
   * Returns the action that sets a parameter to a list of the files that a native {@code pick}
   * takes.
   *
   * @param required whether it fails if a file is gone, in place of leaving that out
   */
  public static NativeAction picking(
      String parameter, Variables variables, Map<String, Object> pick, boolean required) {
    return new NativeAction(
        "hop-file-list",
        Settings.with(
            "list",
            list(variables),
            "keep",
            pick.isEmpty() ? null : pick,
            "measure",
            "paths",
            "parameter",
            parameter,
            "required",
            required ? true : null));
  }

  /** Returns the action that empties it. */
  public static NativeAction clearing() {
    return setting("");
  }

  /** Returns the action after which any use of it fails, for some reason. */
  public static NativeAction spoiling(String reason) {
    return setting(SPOILT + reason);
  }

  private static NativeAction setting(String value) {
    return new NativeAction(
        "set", Settings.with("parameters", Map.of(NAME, value), "reach", "root"), Set.of(NAME));
  }

  /** Returns the paths and addresses in a list, each once. */
  public static Set<String> parse(String list) {
    return new LinkedHashSet<>(lines(list).keySet());
  }

  /** Returns the last line of each path or address in a list. */
  public static Map<String, String> lines(String list) {
    Map<String, String> lines = new LinkedHashMap<>();
    for (String line : list.split("\n", -1)) {
      if (line.startsWith(SPOILT)) {
        throw new Failure(unknown(line.substring(SPOILT.length())));
      } else if (!line.isEmpty() && !line.equals(REFERENCE)) {
        lines.put(part(line, 0), line);
      }
    }
    return lines;
  }

  /** Says that the list cannot be used. */
  public static String unknown(String reason) {
    return "using the result's file names is not supported here, since "
        + reason
        + "; name the files with Add filenames to result, and have it clear the list first";
  }

  /** Returns a part of a line, counted from 0, or empty text. */
  public static String part(String line, int number) {
    String[] parts = line.split("\t", -1);
    return number >= parts.length
        ? ""
        : parts[number].replace("%0A", "\n").replace("%09", "\t").replace("%25", "%");
  }

  /** Returns the line for some parts. */
  public static String line(String... parts) {
    return Stream.of(parts)
        .map(part -> part.replace("%", "%25").replace("\n", "%0A").replace("\t", "%09"))
        .collect(Collectors.joining("\t"));
  }

  /** Returns the one spelling that a path has in the list. */
  public static String whole(String file) {
    return new Location(file, Path.of("")).isAddress()
        ? file
        : Path.of(file).toAbsolutePath().normalize().toString();
  }

  /** Returns what hands a new list on, in place of an old one or null. */
  public static Handover handover(Collection<String> files, @Nullable String old) {
    Map<String, String> lines = lines(Objects.requireNonNullElse(old, ""));
    Origin origin = Origin.WRITTEN;
    for (String file : files) {
      for (String password : Secret.inAddress(file)) {
        origin = origin.withSecret(password);
      }
    }
    String list =
        files.stream()
            .map(file -> lines.getOrDefault(file, line(file)))
            .collect(Collectors.joining("\n"));
    return Handover.of(Map.of(NAME, new Argument(list, Path.of("")).from(origin)), Reach.ROOT);
  }

  /** Returns the outline of that, for a check. */
  public static Handover outline() {
    return Handover.of(Map.of(NAME, Argument.UNKNOWN), Reach.ROOT);
  }
}
