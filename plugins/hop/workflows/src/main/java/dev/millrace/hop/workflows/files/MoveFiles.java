package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves files, perhaps under names with the time in them. */
@ExtensionOf(point = ActionTranslator.class, name = "move_files")
public final class MoveFiles implements ActionTranslator {
  private static final Map<String, String> CLASHES =
      Map.of(
          "",
          "skip",
          "do_nothing",
          "skip",
          "overwrite_file",
          "overwrite",
          "unique_name",
          "keep-both",
          "fail",
          "fail");

  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    options.off("simulate");
    steps.successCondition("nr_errors_less_than");
    boolean flat = options.flag("DoNotKeepFolderStructure");
    Live name =
        steps.stamped(
            options.flag("AddDateBeforeExtension"),
            "add_date",
            "add_time",
            "SpecifyFormat",
            "date_time_format");
    Live rename =
        flat
            ? Objects.requireNonNullElse(name, new Live("{name}"))
            : name == null ? null : Live.of("{folder}", name);
    String clash = "skip";
    switch (options.text("iffileexists")) {
      case "delete_file" -> steps.thenDelete();
      case "move_file" -> putAside(options, steps, name);
      default -> clash = options.choice("iffileexists", CLASHES);
    }
    // These count only where a file is moved aside.
    options.ignore(
        "destinationFolder",
        "ifmovedfileexists",
        "moved_date_time_format",
        "AddMovedDateBeforeExtension",
        "add_moved_date",
        "add_moved_time",
        "SpecifyMoveFormat",
        "create_move_to_folder");
    TransferList.read(
        options, steps, "move", clash, options.flag("move_empty_folders", true) && !flat, rename);
    return steps.actions();
  }

  private static void putAside(Options options, FileSteps steps, @Nullable Live first) {
    Live name =
        steps.stamped(
            options.flag("AddMovedDateBeforeExtension"),
            "add_moved_date",
            "add_moved_time",
            "SpecifyMoveFormat",
            "moved_date_time_format");
    if (first != null && name != null) {
      throw new Unsupported(
          "a date in the names both of moved files and of those that are put aside");
    }
    // Hop would give the file that is put aside the name of the target.
    options.off("destination_is_a_file");
    steps.thenMove(
        options.required("destinationFolder"),
        options.flag("create_move_to_folder"),
        options.choice("ifmovedfileexists", CLASHES),
        name != null ? name : first);
  }
}
