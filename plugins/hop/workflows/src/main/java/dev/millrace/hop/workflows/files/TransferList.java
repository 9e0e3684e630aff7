package dev.millrace.hop.workflows.files;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sources and targets that Copy files and Move files share. */
final class TransferList {
  /** What older editors put before a name. */
  private static final String PREFIX = "EMPTY_(SOURCE|DEST)_URL-\\d+-";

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
    boolean makes = options.flag("create_destination_folder");
    steps.addTargetsIf(options.flag("add_result_filesname"));
    List<List<String>> lines = new ArrayList<>();
    if (options.flag("arg_from_previous")) {
      options.ignore("fields");
      steps.batch("columns", List.of("source", "to", "names"));
      lines.add(List.of(FileSteps.EACH, FileSteps.EACH, ""));
    } else {
      for (Options field : options.all("fields/field")) {
        field.ignore("source_configuration_name", "destination_configuration_name");
        lines.add(
            List.of(
                field.text("source_filefolder").replaceFirst(PREFIX, ""),
                field.text("destination_filefolder").replaceFirst(PREFIX, ""),
                field.text("wildcard")));
      }
    }
    for (List<String> line : lines) {
      if (line.get(1).startsWith("${user.dir}/lib/")) {
        throw new Unsupported(
            "putting files among Hop's own libraries", "put a driver in Millrace's drivers folder");
      } else if (!line.get(0).isEmpty() && !line.get(1).isEmpty()) {
        boolean whole = emptyFolders && subfolders && line.get(2).isEmpty();
        steps.add(
            FileSteps.onClash(
                clash,
                FileSteps.step(
                    verb,
                    verb.equals("move") ? steps.doomed(line.get(0)) : steps.path(line.get(0)),
                    "pick",
                    whole ? Map.of("subfolders", true) : steps.pick(line.get(2), "", subfolders),
                    "to",
                    toFile ? steps.path(line.get(1)) : steps.into(line.get(1)),
                    "rename",
                    rename,
                    "needs-folder",
                    makes ? null : true)));
      }
    }
  }
}
