package dev.millrace.engine.yaml;

import dev.millrace.api.run.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value in a YAML file. */
public sealed interface Node {
  Place place();

  /** Returns what kind of value this is, in the user's words. */
  String describe();

  /** Returns the first key or value at or below this node that has the given text. */
  Optional<Scalar> find(String text);

  /** Returns whether the user left the value out, or wrote {@code null}. */
  default boolean isNull() {
    return this instanceof Scalar scalar && scalar.kind() == Kind.NULL;
  }

  /** What YAML's core schema makes of a single value. */
  enum Kind {
    NULL,
    BOOLEAN,
    INTEGER,
    FLOAT,
    TEXT
  }

  /** A single value, with its text as written. */
  record Scalar(String text, Kind kind, Place place) implements Node {
    @Override
    public String describe() {
      return kind == Kind.NULL ? "nothing" : Failure.quote(text);
    }

    @Override
    public Optional<Scalar> find(String wanted) {
      return text.equals(wanted) ? Optional.of(this) : Optional.empty();
    }
  }

  /** A list. */
  record Sequence(List<Node> items, Place place) implements Node {
    @Override
    public String describe() {
      return "a list";
    }

    @Override
    public Optional<Scalar> find(String text) {
      return items.stream().flatMap(item -> item.find(text).stream()).findFirst();
    }
  }

  /** A map, in the file's order. */
  record Mapping(Map<String, Entry> entries, Place place) implements Node {
    @Override
    public String describe() {
      return "a map";
    }

    @Override
    public Optional<Scalar> find(String text) {
      return entries.values().stream()
          .flatMap(entry -> entry.key().find(text).or(() -> entry.value().find(text)).stream())
          .findFirst();
    }

    /** Returns where a key stands, or else where the map does. */
    public Place placeOf(String key) {
      Entry entry = entries.get(key);
      return entry == null ? place : entry.key().place();
    }
  }

  /** A key of a map and its value. */
  record Entry(Scalar key, Node value) {}
}
