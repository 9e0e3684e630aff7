package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.workflows.files.RowTexts.Role;
import java.util.List;
import java.util.Map;

/** Deletes files, or those in a folder that a wildcard picks. */
@ExtensionOf(point = ActionTranslator.class, name = "delete_files")
public final class DeleteFiles implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    boolean subfolders = options.flag("include_subfolders");
    if (options.flag("arg_from_previous")) {
      options.ignore("fields");
      steps.fromRows("delete", Role.SOURCE, Role.NAMES);
      steps.add(FileSteps.step("pick", steps.pick("", "", subfolders)));
      return steps.actions();
    }
    for (Options field : options.all("fields/field")) {
      Map<String, Object> pick = steps.pick(field.text("filemask"), "", subfolders);
      if (!field.text("name").isBlank()) {
        steps.add(FileSteps.step("delete", steps.doomed(field.text("name")), "pick", pick));
      }
    }
    return steps.actions();
  }
}
