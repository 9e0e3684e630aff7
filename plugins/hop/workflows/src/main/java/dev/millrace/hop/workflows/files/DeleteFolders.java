package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.workflows.files.RowTexts.Role;
import java.util.List;

/** Deletes folders with all that they hold. */
@ExtensionOf(point = ActionTranslator.class, name = "delete_folders")
public final class DeleteFolders implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    options.only("success_condition", "success_if_no_errors");
    options.ignore("limit_folders");
    if (options.flag("arg_from_previous")) {
      options.ignore("fields");
      steps.fromRows("delete-folder", Role.SOURCE);
      steps.add(FileSteps.step());
      return steps.actions();
    }
    for (Options field : options.all("fields/field")) {
      if (!field.text("name").isEmpty()) {
        steps.add(FileSteps.step("delete-folder", steps.doomed(field.text("name"))));
      }
    }
    return steps.actions();
  }
}
