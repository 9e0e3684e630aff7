package dev.millrace.hop.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.JsonFile;
import dev.millrace.hop.file.Options;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
    String variable = replacementOf(kind, name);
    String actual = variables.isSet(variable) ? variables.peek("${" + variable + "}") : name;
    return folders(kind, variables)
        .map(folder -> folder.resolve(actual + ".json"))
        .filter(Files::isRegularFile)
        .reduce((parent, own) -> own)
        .map(JsonFile::read);
  }

  /** Returns the variable that, if it is set, names another thing to use in place of one. */
  public static String replacementOf(String kind, String name) {
    // Any name must fit in that of a parameter.
    return "hop.replace." + kind + "." + HexFormat.of().formatHex(name.getBytes(UTF_8));
  }

  /** Returns the names of all things of a kind, sorted. */
  public static Set<String> names(String kind, Variables variables) {
    Set<String> names = new TreeSet<>();
    for (Path folder : folders(kind, variables).filter(Files::isDirectory).toList()) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.json")) {
        files.forEach(
            file -> names.add(String.valueOf(file.getFileName()).replaceFirst("\\.json$", "")));
      } catch (IOException e) {
        throw new Refusal("cannot read the folder " + folder);
      }
    }
    return names;
  }

  /** A project's own folder comes after those of its parents. */
  private static Stream<Path> folders(String kind, Variables variables) {
    return Stream.of(variables.peek("${" + Project.METADATA + "}").split(",", -1))
        .map(folder -> Path.of(FileScheme.strip(folder.strip()), kind));
  }
}
