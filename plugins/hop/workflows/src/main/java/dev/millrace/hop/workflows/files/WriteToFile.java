package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Writes some text to a file. */
@ExtensionOf(point = ActionTranslator.class, name = "write_to_file")
public final class WriteToFile implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    String encoding = options.text("encoding");
    steps.add(
        FileSteps.onClash(
            options.flag("appendFile") ? "append" : "overwrite",
            FileSteps.step(
                "write",
                site.variables().live(options.text("content")),
                "to",
                steps.path(options.required("filename")),
                "encoding",
                encoding.isEmpty() ? null : site.variables().live(encoding),
                "needs-folder",
                options.flag("createParentFolder") ? null : true)));
    return steps.actions();
  }
}
