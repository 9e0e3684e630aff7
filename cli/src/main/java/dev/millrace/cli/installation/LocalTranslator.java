package dev.millrace.cli.installation;

import dev.millrace.api.Refusal;
import dev.millrace.api.command.Translator;
import dev.millrace.api.foreign.ForeignFormat;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Translates other tools' files. */
record LocalTranslator(Engine engine, PluginFolders folders) implements Translator {
  @Override
  public Set<String> foreignEndings() {
    return folders.extensionNames(ForeignFormat.class);
  }

  @Override
  public String convert(Path file) {
    try {
      return engine.convert(file, new Options(), Map.of()).yaml();
    } catch (RefusedException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }
}
