package dev.millrace.hop.projects.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The command line of Hop's hop-run. */
@CommandLine.Command(
    name = "millrace hop-run",
    sortOptions = false,
    description = {
      "Runs a Hop pipeline or workflow. It reads hop-config.json in HOP_CONFIG_FOLDER, or else in ./config, and the -D properties in HOP_OPTIONS. It also takes --plugins DIR and --verbose.",
      "The exit status is 0 for success, 1 for failure, 2 for what is not supported and 9 for a wrong flag."
    })
final class Flags {
  @Option(
      names = {"-f", "--file"},
      required = true,
      paramLabel = "FILE",
      description = "The .hpl or .hwf file, from the working directory or else from the project.")
  String file = "";

  @Option(
      names = {"-j", "--project"},
      paramLabel = "NAME",
      description = "The project.")
  String project = "";

  @Option(
      names = {"-e", "--environment"},
      paramLabel = "NAME",
      description = "The environment, which chooses its project.")
  String environment = "";

  @Option(
      names = {"-r", "--runconfig"},
      paramLabel = "NAME",
      description = "The run configuration, whose engine must be the local one.")
  String runConfiguration = "";

  @Option(
      names = {"-p", "--parameters"},
      paramLabel = "NAME=VALUE,...",
      description = "Parameters and variables. Put a value with a comma in double quotes.")
  List<String> parameters = new ArrayList<>();

  @Option(
      names = {"-ps", "--parameters-separator"},
      paramLabel = "TEXT",
      description = "What separates those in place of a comma.")
  String separator = ",";

  @Option(
      names = {"-s", "--system-properties"},
      split = ",",
      paramLabel = "NAME=VALUE",
      description = "Variables that yield to all others.")
  List<String> properties = new ArrayList<>();

  @Option(
      names = {"-a", "--startaction"},
      paramLabel = "ACTION",
      description = "Start a workflow at this action.")
  String startAction = "";

  @Option(
      names = {"-l", "--level"},
      paramLabel = "LEVEL",
      description = "Hop's log level, which has no effect.")
  String level = "";

  @Option(
      names = {"-lf", "--logfile"},
      hidden = true)
  String logFile = "";

  @Option(
      names = {"-m", "--metadata-export"},
      hidden = true)
  String metadataExport = "";

  @Option(
      names = {"-o", "--printoptions", "-au", "--allow-unsupported"},
      hidden = true)
  boolean[] withoutEffect = {};

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Returns the values of -p. A name with no = is empty. */
  Map<String, String> parameters() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String list : parameters) {
      for (String pair : split(list)) {
        String[] parts = pair.trim().split("=", 2);
        values.put(
            parts[0], parts.length < 2 ? "" : parts[1].replaceFirst("(?s)^\"(.*)\"\\z", "$1"));
      }
    }
    values.remove("");
    return values;
  }

  private List<String> split(String list) {
    List<String> pairs = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int at = 0; at < list.length(); at++) {
      quoted ^= list.charAt(at) == '"';
      if (!quoted && at >= start && !separator.isEmpty() && list.startsWith(separator, at)) {
        pairs.add(list.substring(start, at));
        start = at + separator.length();
      }
    }
    pairs.add(list.substring(start));
    return pairs;
  }

  /** Returns what Hop's JVM would have as system properties. */
  Map<String, String> properties(Map<String, String> environmentVariables) {
    Map<String, String> values = new LinkedHashMap<>();
    Pattern.compile("(?<!\\S)-D([^\\s=]+)=?(\\S*)")
        .matcher(environmentVariables.getOrDefault("HOP_OPTIONS", ""))
        .results()
        .forEach(option -> values.put(option.group(1), option.group(2)));
    String folder = environmentVariables.getOrDefault(Configuration.FOLDER, "");
    if (!folder.isEmpty()) {
      values.put(Configuration.FOLDER, folder);
    }
    for (String pair : properties) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && !parts[0].isEmpty() && !parts[1].isEmpty()) {
        values.put(parts[0], parts[1]);
      }
    }
    return values;
  }
}
