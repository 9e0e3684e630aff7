package dev.millrace.transforms.jsoninput;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.transforms.jsoninput.JsonInput.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Finds the fields of files: one for each key, with objects flattened to dotted names. A row with a
 * duplicate key or a lone surrogate counts too, since the run finds those only in what it reads.
 */
final class Inference implements RowParser.Visitor {
  private static final int MOST_KEYS = 10_000;
  private static final int SPLIT_BYTES = 256 << 10;

  /** What the rows have at one path. */
  private static final class Node {
    final Map<String, Node> members = new LinkedHashMap<>();

    /** The type of all values but objects and nulls, if there are any. */
    @Nullable Type type;

    boolean seen;
    boolean holdsObjects;
  }

  /** One value of the current row. It counts only if the whole row turns out good. */
  private record Sighting(Node node, @Nullable Type type, boolean isObject) {}

  private final Node root = new Node();
  private final List<Sighting> sightings = new ArrayList<>();
  private final Cell cell = new Cell("a value");

  private int keys;
  private @Nullable String firstFault;

  /**
   * Reads the files to their ends.
   *
   * @throws Failure if they are malformed, or have no keys or too many
   */
  static List<FieldParser> fields(List<InputFile> files, Settings settings) throws IOException {
    Inference inference = new Inference();
    for (InputFile file : files) {
      try (JsonFile json = new JsonFile(file, settings)) {
        for (Split split; (split = json.next(SPLIT_BYTES)) != null; ) {
          inference.scan(split);
        }
      }
    }
    Map<String, FieldParser> fields = new LinkedHashMap<>();
    inference.leaves().forEach((path, type) -> add(path, type, fields));
    if (fields.isEmpty()) {
      throw new Failure(
          Objects.requireNonNullElse(
              inference.firstFault,
              files.get(0).name() + ": no row has a key to make a field of; set `fields`"));
    }
    return List.copyOf(fields.values());
  }

  /** Returns the paths in a split, as far as they can be found, for a suggestion. */
  static List<String> paths(Split split) {
    Inference inference = new Inference();
    try {
      inference.scan(split);
    } catch (Failure tooManyKeys) {
      // Those found so far will do.
    }
    return inference.leaves().keySet().stream().map(JsonPath::toString).toList();
  }

  private static void add(JsonPath path, Type type, Map<String, FieldParser> fields) {
    String keys =
        path.steps().stream().map(step -> ((JsonPath.Key) step).name()).collect(joining("."));
    String name = keys.isEmpty() ? Headings.unnamed(fields.size()) : keys;
    JsonField setting = new JsonField(type, null, null, null, true);
    FieldParser other = fields.put(name, new FieldParser(name, setting, List.of(path)));
    if (other != null) {
      throw new Failure(
          "%s and %s would both be the field %s; set `fields`, with a `path` for each"
              .formatted(other.paths().get(0), path, Failure.quote(name)));
    }
  }

  private void scan(Split split) {
    try (RowParser parser = new RowParser(split, this)) {
      for (int row = 0; row < split.rows(); row++) {
        String fault = parser.parse(row);
        if (keys > MOST_KEYS) {
          throw new Failure(
              split.file()
                  + ":"
                  + split.lineOf(row)
                  + ": the rows have more than the limit of 10,000 different keys; name those to read in `fields`");
        }
        if (fault == null) {
          sightings.forEach(Inference::count);
        } else if (firstFault == null) {
          firstFault = split.file() + ":" + split.lineOf(row) + ": " + fault;
        }
      }
    }
  }

  private static void count(Sighting sighting) {
    Node node = sighting.node();
    node.seen = true;
    node.holdsObjects |= sighting.isObject();
    node.type = Types.common(node.type, sighting.type());
  }

  @Override
  public void visit(JsonParser parser, byte[] bytes, int origin) {
    sightings.clear();

    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      parser.skipChildren().finishToken();
      throw BadRow.notAnObject();
    }
    visitMembers(root, parser);
  }

  private void visitMembers(Node parent, JsonParser parser) {
    for (String key; (key = parser.nextName()) != null; ) {
      Node node = member(parent, key);
      JsonToken token = parser.nextToken();
      Type type = null;
      if (token == JsonToken.START_OBJECT) {
        visitMembers(node, parser);
      } else if (token == JsonToken.START_ARRAY || node.type == Type.TEXT) {
        parser.skipChildren();
        type = Type.TEXT;
      } else {
        type = scalarType(parser, node.type);
      }
      sightings.add(new Sighting(node, type, token == JsonToken.START_OBJECT));
    }
  }

  private @Nullable Type scalarType(JsonParser parser, @Nullable Type known) {
    try {
      cell.clear();
      cell.setScalar(parser);
      return Types.of(cell, known);
    } catch (BadRow loneSurrogate) {
      return Type.TEXT;
    }
  }

  private Node member(Node parent, String key) {
    Node node = parent.members.get(key);
    if (node == null) {
      if (++keys > MOST_KEYS) {
        throw new BadRow("too many keys");
      }
      node = new Node();
      parent.members.put(key, node);
    }

    return node;
  }

  private Map<JsonPath, Type> leaves() {
    Map<JsonPath, Type> leaves = new LinkedHashMap<>();
    addLeaves(root, JsonPath.ROOT, leaves);
    return leaves;
  }

  private static void addLeaves(Node parent, JsonPath above, Map<JsonPath, Type> leaves) {
    parent.members.forEach(
        (key, node) -> {
          JsonPath path = above.then(new JsonPath.Key(key));
          if (node.type == null && node.members.values().stream().anyMatch(member -> member.seen)) {
            addLeaves(node, path, leaves);
          } else if (node.seen) {
            leaves.put(path, node.type == null || node.holdsObjects ? Type.TEXT : node.type);
          }
        });
  }
}
