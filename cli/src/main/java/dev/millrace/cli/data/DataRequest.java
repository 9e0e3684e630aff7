package dev.millrace.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.plan.Place;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.engine.yaml.YamlReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of some data.
 *
 * @param pipeline where the pipeline that reads it is taken to be, though there is no such file
 * @param preamble YAML for that pipeline's other keys
 * @param location a path, a glob, an address, or {@code -}
 * @param part a sheet, a table or the path of the rows
 * @param type the input that reads it
 * @param settings the input's, as text, and lists and maps of it
 * @param formats by column, for times that could be read in two ways
 */
public record DataRequest(
    Path pipeline,
    String preamble,
    @Nullable String location,
    @Nullable String part,
    @Nullable String connection,
    @Nullable String type,
    Map<String, Object> settings,
    Map<String, String> formats) {

  /**
   * Makes one from the command line, to which the working directory's project and connections
   * apply.
   *
   * @param settings each as NAME=VALUE
   */
  public DataRequest(
      @Nullable String location,
      @Nullable String part,
      @Nullable String connection,
      @Nullable String type,
      List<String> settings) {
    this(
        Path.of("(command line)"),
        "",
        location,
        part,
        connection,
        type,
        parsed(settings),
        Map.of());
  }

  /** Returns the folder where a relative path starts. */
  Path folder() {
    return pipeline.resolveSibling("");
  }

  static RefusedException refusal(String message) {
    return new RefusedException(new Place("millrace", 0), message);
  }

  /** Returns the settings as text, and lists and maps of it. One that is repeated is a list. */
  private static Map<String, Object> parsed(List<String> settings) {
    Map<String, Object> parsed = new LinkedHashMap<>();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2) {
        // It may be a password without its name.
        throw refusal("--with takes NAME=VALUE, and one has no =");
      }
      parsed.merge(
          parts[0], valueOf(parts[1]), (a, b) -> Stream.concat(items(a), items(b)).toList());
    }
    return parsed;
  }

  private static Stream<Object> items(Object value) {
    return value instanceof List<?> list ? List.<Object>copyOf(list).stream() : Stream.of(value);
  }

  private static Object valueOf(String text) {
    if (text.equals("\\t")) {
      return "\t";
    } else if (!text.matches("(?s)\\[.*]|\\{.*}")) {
      return text;
    }
    Problems problems = new Problems();
    Node node = YamlReader.read(text.getBytes(UTF_8), "--with", problems);
    problems.refuseIfAny();
    return plain(node);
  }

  private static Object plain(Node node) {
    if (node instanceof Node.Mapping mapping) {
      Map<String, Object> map = new LinkedHashMap<>();
      mapping.entries().forEach((key, entry) -> map.put(key, plain(entry.value())));
      return map;
    }
    return node instanceof Node.Scalar scalar
        ? scalar.text()
        : node.asList().stream().map(DataRequest::plain).toList();
  }
}
