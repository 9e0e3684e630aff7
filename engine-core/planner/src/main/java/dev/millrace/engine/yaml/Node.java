package dev.millrace.engine.yaml;

import dev.millrace.api.run.Failure;
import dev.millrace.engine.plan.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value in a YAML file. */
public sealed interface Node {
  Place place();

  /** Returns what kind of value this is, in the user's words. */
  String describe();

  /** Returns the keys and single values at or below this node, in the file's order. */
  Stream<Scalar> scalars();

  /**
   * Returns the key or value that some text stands for: the one that it was read from, if it is
   * that very string, or else a key at the top, or else the first with equal text.
   */
  @SuppressWarnings("ReferenceEquality")
  default Optional<Scalar> find(String text) {
    Entry top = this instanceof Mapping mapping ? mapping.entries().get(text) : null;
    List<Scalar> equal = scalars().filter(scalar -> scalar.text().equals(text)).toList();
    return equal.stream()
        .filter(scalar -> scalar.text() == text)
        .findFirst()
        .or(() -> top == null ? equal.stream().findFirst() : Optional.of(top.key()));
  }

  /** Returns the entries of all maps at or below this node, in the file's order. */
  default List<Entry> allEntries() {
    List<Entry> all = new ArrayList<>();
    if (this instanceof Mapping map) {
      for (Entry entry : map.entries().values()) {
        all.add(entry);
        all.addAll(entry.value().allEntries());
      }
    } else if (this instanceof Sequence list) {
      for (Node item : list.items()) {
        all.addAll(item.allEntries());
      }
    }
    return all;
  }

  /** Returns the items of a list, or else this value as the only one. */
  default List<Node> asList() {
    return this instanceof Sequence list ? list.items() : List.of(this);
  }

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
    public Scalar(String text, Place place) {
      this(text, Kind.TEXT, place);
    }

    @Override
    public String describe() {
      return kind == Kind.NULL ? "nothing" : Failure.quote(text);
    }

    @Override
    public Stream<Scalar> scalars() {
      return Stream.of(this);
    }
  }

  /** A list. */
  record Sequence(List<Node> items, Place place) implements Node {
    @Override
    public String describe() {
      return "a list";
    }

    @Override
    public Stream<Scalar> scalars() {
      return items.stream().flatMap(Node::scalars);
    }
  }

  /** A map, in the file's order. */
  record Mapping(Map<String, Entry> entries, Place place) implements Node {
    /** Returns a node, or an empty map at a place if there is none. */
    public static Node orEmpty(@Nullable Node node, Place place) {
      return node != null ? node : new Mapping(Map.of(), place);
    }

    /** Returns the value of a key. */
    public @Nullable Node get(String key) {
      Entry entry = entries.get(key);
      return entry == null ? null : entry.value();
    }

    @Override
    public String describe() {
      return "a map";
    }

    @Override
    public Stream<Scalar> scalars() {
      return entries.values().stream()
          .flatMap(entry -> Stream.concat(entry.key().scalars(), entry.value().scalars()));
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
