package dev.millrace.cli.installation;

import com.google.common.collect.Maps;
import dev.millrace.api.command.Subject;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.Options;
import dev.millrace.engine.definition.Document;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/** The engine's options for a file that a command asks about. */
final class SubjectOptions {
  private SubjectOptions() {}

  static Options of(Subject subject) {
    Options options =
        new Options()
            .environmentFromVariable()
            .standardInput(InputStream.nullInputStream())
            .standardOutput(OutputStream.nullOutputStream());
    arguments(subject).forEach(options::parameter);
    Grants.addTo(options, subject);
    String environment = subject.environment();
    if (environment != null) {
      options.environment(environment);
    }
    String text = subject.text();
    return text == null ? options : options.draft(text);
  }

  /** Returns its parameters, whose paths start at its file's folder. */
  static Map<String, Argument> arguments(Subject subject) {
    Path folder = Document.folderOf(subject.file());
    return Maps.transformValues(subject.parameters(), value -> new Argument(value, folder));
  }
}
