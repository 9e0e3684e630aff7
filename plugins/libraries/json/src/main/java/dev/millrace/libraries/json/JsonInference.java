package dev.millrace.libraries.json;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.formats.OrderedScan;
import dev.millrace.libraries.formats.TableGuess;
import dev.millrace.libraries.formats.ValueSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Finds the fields of rows: one for each key, with objects flattened to dotted names. A row with a
 * duplicate key or a lone surrogate counts too, since the run finds those only in what it reads.
 */
public final class JsonInference {
  /** Stands for any array. */
  static final String ARRAY = "[...]";

  private static final int MOST_KEYS = 10_000;

  private static final int SAFE_DIGITS = 18;

  /** One value of the current row. It counts only if the whole row turns out good. */
  private record Sighting(FoundKey node, JsonToken token) {}

  private final FoundKey root = new FoundKey();
  private final List<Sighting> sightings = new ArrayList<>();
  private final ValueSettings values;
  private final TableGuess table;
  private final @Nullable ProfileFeed feed;
  private int keys;

  /** How often a key has had its first value of some kind. */
  private int discoveries;

  private @Nullable String firstFault;

  /** Starts one, which has seen no rows. */
  public JsonInference(ValueSettings values) {
    this(values, null);
  }

  /** Starts one that also gives its rows to a profile, if there is one. */
  public JsonInference(ValueSettings values, @Nullable ProfileFeed feed) {
    this.values = values;
    this.feed = feed;
    table = new TableGuess(values, List.of(Type.DATE, Type.TIMESTAMP, Type.INSTANT));
  }

  /**
   * Takes rows to their end, on several cores.
   *
   * @throws Failure if they are malformed, or have too many keys
   */
  public void addAll(Cutter rows) throws IOException {
    OrderedScan.run(() -> new InferenceWorker(rows, this));
  }

  /**
   * Returns the fields of the rows that it has taken. One that has only arrays and objects is JSON.
   *
   * @param file where the rows came from, for a message
   * @throws Failure if they have no keys, or two keys give one name
   */
  public JsonFields fields(String file) {
    return fields(file, List.of(), UnaryOperator.identity());
  }

  /**
   * Like {@link #fields(String)}, for rows that follow those of earlier runs.
   *
   * @param earlier the fields of those runs
   * @param settle gives the fields to read, for those that these rows suggest
   */
  public JsonFields fields(String file, List<Field> earlier, UnaryOperator<List<Field>> settle) {
    for (Field field : earlier) {
      FoundKey node = named(root, field.name());
      if (!field.hasNoValues()) {
        // It stays one field, though these rows have objects there.
        ColumnGuess unused = guessOf(node);
      }
    }
    Map<FoundKey, JsonPath> leaves = leaves();
    if (leaves.isEmpty()) {
      throw new Failure(
          Objects.requireNonNullElse(
              firstFault, file + ": no row has a key to make a field of; set `fields`"));
    }
    Map<String, JsonPath> paths = new LinkedHashMap<>();
    Map<String, ColumnGuess> guesses = new LinkedHashMap<>();
    leaves.forEach((node, path) -> guesses.put(name(path, paths), guessOfLeaf(node)));
    Iterator<Field> guessed = table.fields(guesses).iterator();
    List<Field> found = new ArrayList<>();
    for (FoundKey node : leaves.keySet()) {
      Field field = guessed.next();
      found.add(node.isJson() ? new Field(field.name(), Type.TEXT, Field.Hints.JSON) : field);
    }
    List<JsonFieldParser> fields = new ArrayList<>();
    for (Field field : settle.apply(found)) {
      JsonField setting = JsonField.of(JsonType.of(field), null);
      JsonPath path = Objects.requireNonNull(paths.get(field.name()));
      fields.add(new JsonFieldParser(field, setting, List.of(path), values));
    }
    if (feed != null) {
      feed.end(List.copyOf(leaves.keySet()));
    }
    return new JsonFields(fields);
  }

  /** Follows the taking of a split's last row. */
  void finish(JsonSplit split) {
    if (feed != null) {
      new JsonFeeder(root, values).give(split, feed);
    }
  }

  /** Returns the node of a dotted name, which is new and has no values if no row has it. */
  private static FoundKey named(FoundKey parent, String name) {
    FoundKey unnamed = parent.members.get("");
    if (unnamed != null && name.matches("column_[0-9]+") && !parent.members.containsKey(name)) {
      return unnamed;
    }
    int dot = parent.members.containsKey(name) ? -1 : name.indexOf('.');
    for (; dot >= 0; dot = name.indexOf('.', dot + 1)) {
      FoundKey above = parent.members.get(name.substring(0, dot));
      if (above != null) {
        return named(above, name.substring(dot + 1));
      }
    }
    FoundKey node = parent.members.computeIfAbsent(name, absent -> new FoundKey());
    node.seen = true;
    return node;
  }

  /** Returns the paths in a split, as far as they can be found, for a suggestion. */
  static List<String> paths(JsonSplit split) {
    JsonInference inference = new JsonInference(ValueSettings.NONE);
    try {
      inference.addEach(split);
    } catch (Failure tooManyKeys) {
      // Those found so far will do.
    }
    return inference.leaves().values().stream().map(JsonPath::toString).toList();
  }

  private static String name(JsonPath path, Map<String, JsonPath> paths) {
    String keys =
        path.steps().stream().map(step -> ((JsonPath.Key) step).name()).collect(joining("."));
    String name = keys.isEmpty() ? Headings.unnamed(paths.size()) : keys;
    JsonPath other = paths.put(name, path);
    if (other != null) {
      throw new Failure(
          "%s and %s would both be the field %s; set `fields`, with a `path` for each"
              .formatted(other, path, Failure.quote(name)));
    }
    return name;
  }

  /** Takes the rows of a split, one by one. */
  void addEach(JsonSplit split) {
    try (RowParser parser = parser(split)) {
      for (int row = 0; row < split.rows(); row++) {
        addRow(parser, split, row);
      }
    }
  }

  RowParser parser(JsonSplit split) {
    return new RowParser(split, this::visit);
  }

  /** Takes a row, through a {@link #parser} of its split. */
  void addRow(RowParser parser, JsonSplit split, int row) {
    String fault = parser.parse(row);
    if (keys > MOST_KEYS) {
      throw new Failure(
          split.place(row)
              + ": the rows have more than the limit of 10,000 different keys; name those to read in `fields`");
    } else if (fault == null) {
      Supplier<String> place = () -> split.place(row);
      for (Sighting sighting : sightings) {
        count(sighting.node(), sighting.token(), place);
      }
    } else if (firstFault == null) {
      firstFault = split.place(row) + ": " + fault;
    }
  }

  private void count(FoundKey node, JsonToken token, Supplier<String> place) {
    discoveries += node.seen ? 0 : 1;
    node.seen = true;
    if (token == JsonToken.START_OBJECT) {
      discoveries += node.firstObject == null ? 1 : 0;
      node.firstObject = node.firstObject == null ? place.get() : node.firstObject;
    } else if (token == JsonToken.START_ARRAY) {
      discoveries += node.hasArray ? 0 : 1;
      node.hasArray = true;
      guessOf(node).addText(ARRAY, place);
    } else if (token != JsonToken.VALUE_NULL) {
      discoveries += node.hasScalar ? 0 : 1;
      node.hasScalar = true;
      addScalar(guessOf(node), node.cell, place);
    }
  }

  static void addScalar(ColumnGuess guess, JsonCell cell, Supplier<String> place) {
    switch (cell.kind()) {
      case STRING -> guess.addText(cell.bytes(), 0, cell.length(), place);
      case NUMBER -> guess.addTyped(typeOfNumber(cell), cell.bytes(), cell.length(), place);
      case BOOLEAN -> guess.addTyped(Type.BOOLEAN, cell.bytes(), cell.length(), place);
      default -> guess.addText("...", place);
    }
  }

  /** Returns a number that changes whenever the {@link #known} rows do. */
  int discoveries() {
    return discoveries;
  }

  /**
   * Returns the rows that have nothing new but their values.
   *
   * @param columns gets the guess for each of their columns
   */
  PathNode known(List<ColumnGuess> columns) {
    PathNode rows = known(root, columns);
    rows.mayBeObject = true;
    return rows;
  }

  private static PathNode known(FoundKey node, List<ColumnGuess> columns) {
    PathNode known = new PathNode();
    known.isOpen = false;
    known.mayBeObject = node.firstObject != null;
    known.mayBeScalar = node.hasScalar;
    known.mayBeArray = node.hasArray;
    if (node.guess != null) {
      known.addColumn(columns.size());
      columns.add(node.guess);
    }
    for (Map.Entry<String, FoundKey> member : node.members.entrySet()) {
      if (member.getValue().seen) {
        known.members.put(member.getKey(), known(member.getValue(), columns));
      }
    }
    return known;
  }

  /** Objects beside other values, or with no keys, are read as their JSON. */
  private ColumnGuess guessOfLeaf(FoundKey node) {
    String place = node.firstObject;
    if (place != null) {
      guessOf(node).addText("{...}", () -> place);
    }
    return guessOf(node);
  }

  private ColumnGuess guessOf(FoundKey node) {
    if (node.guess == null) {
      node.guess = table.column();
    }
    return node.guess;
  }

  /** Returns the narrowest type that loses nothing of a number. */
  private static Type typeOfNumber(JsonCell cell) {
    byte[] bytes = cell.bytes();
    boolean whole = true;
    boolean plain = cell.length() <= SAFE_DIGITS;
    boolean zero = true;
    for (int at = 0; at < cell.length(); at++) {
      whole &= bytes[at] != '.' && bytes[at] <= '9';
      plain &= bytes[at] <= '9';
      zero &= bytes[at] <= '0';
    }
    if (zero && bytes[0] == '-') {
      return Type.TEXT;
    } else if (whole && (plain || parses(Type.INTEGER, cell.text()))) {
      return Type.INTEGER;
    }
    return plain || parses(Type.DECIMAL, cell.text()) ? Type.DECIMAL : Type.TEXT;
  }

  private static boolean parses(Type type, String text) {
    try {
      return type.javaClass().isInstance(type.parse(text));
    } catch (IllegalArgumentException notOfTheType) {
      return false;
    }
  }

  private void visit(JsonParser parser, byte[] bytes, int origin) {
    sightings.clear();

    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      parser.skipChildren().finishToken();
      throw BadRow.notAnObject();
    }
    visitMembers(root, parser);
  }

  private void visitMembers(FoundKey parent, JsonParser parser) {
    for (String key; (key = parser.nextName()) != null; ) {
      FoundKey node = member(parent, key);
      JsonToken token = parser.nextToken();
      node.cell.clear();
      if (token == JsonToken.START_OBJECT) {
        visitMembers(node, parser);
      } else if (token == JsonToken.START_ARRAY || (node.guess != null && node.guess.isSettled())) {
        parser.skipChildren();
      } else {
        keepScalar(parser, node.cell);
      }
      sightings.add(new Sighting(node, token));
    }
  }

  private static void keepScalar(JsonParser parser, JsonCell cell) {
    try {
      cell.setScalar(parser);
    } catch (BadRow loneSurrogate) {
      cell.clear();
    }
  }

  private FoundKey member(FoundKey parent, String key) {
    FoundKey node = parent.members.get(key);
    if (node == null) {
      if (++keys > MOST_KEYS) {
        throw new BadRow("too many keys");
      }
      node = new FoundKey();
      parent.members.put(key, node);
    }

    return node;
  }

  private Map<FoundKey, JsonPath> leaves() {
    Map<FoundKey, JsonPath> leaves = new LinkedHashMap<>();
    addLeaves(root, JsonPath.ROOT, leaves);
    return leaves;
  }

  private static void addLeaves(FoundKey parent, JsonPath above, Map<FoundKey, JsonPath> leaves) {
    parent.members.forEach(
        (key, node) -> {
          JsonPath path = above.then(new JsonPath.Key(key));
          if (node.isFlattened()) {
            addLeaves(node, path, leaves);
          } else if (node.seen) {
            leaves.put(node, path);
          }
        });
  }
}
