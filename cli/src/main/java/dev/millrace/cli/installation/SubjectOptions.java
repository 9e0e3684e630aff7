package dev.millrace.cli.installation;

import dev.millrace.api.command.Subject;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.Options;
import dev.millrace.engine.definition.Document;
import java.io.InputStream;
import java.io.OutputStream;

/** The engine's options for a file that a command asks about. */
final class SubjectOptions {
  private SubjectOptions() {}

  static Options of(Subject subject) {
    Options options =
        new Options()
            .environmentFromVariable()
            .standardInput(InputStream.nullInputStream())
            .standardOutput(OutputStream.nullOutputStream());
    subject
        .parameters()
        .forEach(
            (name, value) ->
                options.parameter(name, new Argument(value, Document.folderOf(subject.file()))));
    Grants.addTo(options, subject);
    String environment = subject.environment();
    if (environment != null) {
      options.environment(environment);
    }
    String text = subject.text();
    return text == null ? options : options.draft(text);
  }
}
