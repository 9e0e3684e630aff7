package dev.millrace.cli.installation;

import dev.millrace.api.command.Subject;
import dev.millrace.api.command.Translator;
import dev.millrace.api.foreign.ForeignFormat;
import dev.millrace.engine.ForeignView;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.Problem;
import java.util.Set;

/** Translates other tools' files. */
record LocalTranslator(PluginFolders folders) implements Translator {
  @Override
  public Set<String> foreignEndings() {
    return folders.extensionNames(ForeignFormat.class);
  }

  @Override
  public Result translate(Subject subject) {
    ForeignView view = ForeignView.of(folders, subject.file(), SubjectOptions.of(subject));
    return new Result(view.yaml(), view.problems().stream().map(Problem::message).toList());
  }
}
