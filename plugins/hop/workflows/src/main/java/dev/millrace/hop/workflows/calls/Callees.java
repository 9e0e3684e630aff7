package dev.millrace.hop.workflows.calls;

import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Location;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.HopFile;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.PipelineFile;
import dev.millrace.hop.workflows.WorkflowFile;
import dev.millrace.libraries.calls.CallSettings;
import dev.millrace.libraries.calls.Repetition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds out about the files that an action or a transform runs. */
public final class Callees {
  private Callees() {}

  /** Returns a file's name, unless it is an address. */
  public static String local(String file, Variables variables) {
    FileScheme.checkLocal(variables.peek(file));
    return file;
  }

  /** See {@link HopFile#withoutDefault}. A file that cannot be read has none. */
  public static List<String> withoutDefault(Path file) {
    try {
      return (file.toString().endsWith(".hwf") ? new WorkflowFile(file) : new PipelineFile(file))
          .withoutDefault();
    } catch (IOException | Untranslatable reportedWhenItRuns) {
      return List.of();
    }
  }

  /**
   * Refuses a run configuration that would run the file elsewhere, or in another way.
   *
   * @param kind {@code pipeline} or {@code workflow}
   */
  public static void checkEngine(String kind, String name, Variables variables) {
    Metadata.find(kind + "-run-configuration", variables.peek(name), variables)
        .ifPresent(
            configuration -> {
              String subject = "the run configuration " + Failure.quote(variables.peek(name));
              if (configuration.all("engineRunConfiguration/*").stream()
                  .anyMatch(engine -> !engine.tag().equals("Local"))) {
                throw new Unsupported(subject + ", which is not local,");
              } else if (configuration.flag("engineRunConfiguration/Local/transactional")
                  && kind.equals("workflow")) {
                throw new Unsupported(
                    subject + ", which has one transaction for a whole workflow,");
              } else if (!configuration.all("configurationVariables").isEmpty()) {
                throw new Unsupported(
                    subject + ", which has variables,", "give them as parameters");
              }
            });
  }

  /** Returns the variables that name folders, for text that only the run will see. */
  public static Map<String, Live> folders(Site site, String own) {
    Map<String, Live> folders = new LinkedHashMap<>();
    Stream.of(Project.HOME, "Internal.Entry.Current.Folder", "Internal." + own)
        .filter(site.variables()::isSet)
        .forEach(name -> folders.put(name, site.variables().live("${" + name + "}")));
    return folders;
  }

  /** Returns a file that inherits every variable, and in which a field wins over a value. */
  public static Repetition repetition(
      Location file,
      Map<String, Argument> parameters,
      Map<String, String> fields,
      Surroundings surroundings) {
    Map<String, Argument> fixed = new HashMap<>(parameters);
    fixed.keySet().removeAll(fields.keySet());
    return new Repetition(new CallSettings(file, fixed, true, fields), surroundings);
  }

  /** Returns some variables, and all the parameters. */
  public static Map<String, String> variables(Map<String, String> some, Surroundings surroundings) {
    Map<String, String> all = new HashMap<>(some);
    surroundings.inheritance().forEach((name, value) -> all.put(name, value.text()));
    return all;
  }
}
