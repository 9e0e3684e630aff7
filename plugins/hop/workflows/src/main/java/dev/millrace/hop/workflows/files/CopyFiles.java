package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Copies files, and may remove those that it has copied. */
@ExtensionOf(point = ActionTranslator.class, name = "copy_files")
public final class CopyFiles implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    boolean moves = options.flag("remove_source_files");
    // A move would take empty folders away, which Hop leaves.
    boolean emptyFolders = options.flag("copy_empty_folders", true) && !moves;
    TransferList.read(
        options,
        steps,
        moves ? "move" : "copy",
        options.flag("overwrite_files") ? "overwrite" : "skip",
        emptyFolders,
        null);
    return steps.actions();
  }
}
