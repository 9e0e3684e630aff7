package dev.millrace.hop.project;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.JsonFile;
import dev.millrace.hop.file.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a project's connections, partition schemas, data sets and tests. */
public final class Metadata {
  private Metadata() {}

  /**
   * Returns one thing, by the name of its kind's folder, such as {@code rdbms}.
   *
   * @throws Refusal if there is none
   */
  public static Options read(String kind, String name, Variables variables) {
    return find(kind, name, variables)
        .orElseThrow(
            () ->
                new Refusal(
                    "the project has no %s called %s; run it in its project, or with hop-run"
                        .formatted(kind, Failure.quote(name))));
  }

  /** Like {@link #read}, for something that need not be there. */
  public static Optional<Options> find(String kind, String name, Variables variables) {
    // A project's own folder comes after those of its parents.
    return Stream.of(variables.peek("${HOP_METADATA_FOLDER}").split(",", -1))
        .map(folder -> Path.of(folder.strip(), kind, name + ".json"))
        .filter(Files::isRegularFile)
        .reduce((parent, own) -> own)
        .map(JsonFile::read);
  }
}
