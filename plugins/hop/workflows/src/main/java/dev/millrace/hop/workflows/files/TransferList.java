package dev.millrace.hop.workflows.files;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.workflows.files.RowTexts.Role;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The sources and targets that Copy files and Move files share. */
final class TransferList {
  /** What older editors put before a name. */
  private static final String PREFIX = "EMPTY_(SOURCE|DEST)_URL-\\d+-";

  private static final Pattern IN_WORKING_FOLDER = Pattern.compile("\\$\\{user\\.dir}/[^/$]+(?=/)");

  private TransferList() {}

  /**
   * Adds a step for each.
   *
   * @param verb {@code copy} or {@code move}
   * @param clash see {@link FileSteps#onClash}
   * @param emptyFolders whether those are taken too where there is no wildcard
   */
  static void read(
      Options options,
      FileSteps steps,
      String verb,
      String clash,
      boolean emptyFolders,
      @Nullable Live rename) {
    boolean subfolders = options.flag("include_subfolders");
    boolean toFile = options.flag("destination_is_a_file");
    Map<String, Object> shared =
        FileSteps.onClash(
            clash,
            FileSteps.step(
                "rename",
                rename,
                "needs-folder",
                options.flag("create_destination_folder") ? null : true));
    Function<String, Map<String, Object>> pick =
        names ->
            emptyFolders && subfolders && names.isEmpty()
                ? Map.of("subfolders", true)
                : steps.pick(names, "", subfolders);
    steps.addTargetsIf(options.flag("add_result_filesname"));
    if (options.flag("arg_from_previous")) {
      options.ignore("fields");
      steps.fromRows(verb, Role.SOURCE, toFile ? Role.TARGET : Role.FOLDER, Role.NAMES);
      shared.put("pick", pick.apply(""));
      steps.add(shared);
      return;
    }
    for (Options field : options.all("fields/field")) {
      field.ignore("source_configuration_name", "destination_configuration_name");
      String source = field.text("source_filefolder").replaceFirst(PREFIX, "");
      String target = field.text("destination_filefolder").replaceFirst(PREFIX, "");
      String names = field.text("wildcard");
      if (!source.isEmpty() && !target.isEmpty()) {
        refuseHopsOwn(source, steps);
        Map<String, Object> step =
            Settings.with(
                verb,
                verb.equals("move") ? steps.doomed(source) : steps.path(source),
                "pick",
                pick.apply(names),
                "to",
                toFile ? steps.path(target) : steps.into(target));
        step.putAll(shared);
        steps.add(step);
      }
    }
  }

  /** Hop's scripts start it in its installation, so a folder that is only there cannot be had. */
  private static void refuseHopsOwn(String source, FileSteps steps) {
    Matcher folder = IN_WORKING_FOLDER.matcher(source);
    if (folder.lookingAt() && !Files.exists(steps.variables().peekPath(folder.group()))) {
      throw new Unsupported(
          "a source in Hop's installation",
          "here user.dir is the working directory, and there is no folder %s. Name the folder itself"
              .formatted(folder.group()));
    }
  }
}
