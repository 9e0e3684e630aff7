package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.data.Type;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Ordering;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Rows with fields that native transforms compare as Hop would compare some others.
 *
 * @param names one field for each part of the key
 * @param added those of them that are only there for that purpose
 */
record Keys(Rows rows, List<String> names, List<String> added) {
  /** Gives each expression a field of its own, which is a new one unless it is just a field. */
  static Keys of(Rows rows, List<String> expressions, String prefix) {
    List<String> names = new ArrayList<>();
    Map<String, String> added = new LinkedHashMap<>();
    for (String expression : expressions) {
      Optional<String> own =
          rows.names().stream()
              .filter(name -> Sql.name(name).equals(expression) && !names.contains(name))
              .findFirst();
      String name = own.orElseGet(() -> rows.freeName(prefix + (names.size() + 1)));
      if (own.isEmpty()) {
        added.put(name, expression);
      }
      names.add(name);
    }
    return new Keys(
        added.isEmpty() ? rows : rows.then("calculate", with("fields", added)),
        names,
        List.copyOf(added.keySet()));
  }

  /** Returns the keys for telling the values of some fields apart. */
  static Keys of(Rows rows, List<HopField> fields) {
    return of(rows, fields.stream().map(rows::comparable).toList(), "hop_key_");
  }

  /** Pairs the fields of this key with those of another input's. */
  Map<String, String> matching(Keys other) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      pairs.put(names.get(i), other.names.get(i));
    }
    return pairs;
  }

  /** Returns the order of these keys, in the directions of the fields that they stand for. */
  List<Object> order(List<HopField> fields) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> sortKey(names.get(i), fields.get(i).ordering().descending(), false))
        .toList();
  }

  /** Returns the order of some fields, if a native sort has it without help. */
  static Optional<List<Object>> plainOrder(Rows rows, List<HopField> fields) {
    boolean plain =
        fields.stream()
            .noneMatch(
                field ->
                    rows.mayBeEmpty(field)
                        || field.type() == HopType.INTERNET_ADDRESS
                        || (isText(field) && field.ordering().collator() != Ordering.NO_COLLATOR));
    return plain
        ? Optional.of(
            fields.stream()
                .map(
                    field ->
                        sortKey(field.name(), field.ordering().descending(), field.ignoresCase()))
                .toList())
        : Optional.empty();
  }

  private static Object sortKey(String name, boolean descending, boolean ignoreCase) {
    return descending || ignoreCase
        ? with(
            "field",
            name,
            "descending",
            descending ? true : null,
            "ignore-case",
            ignoreCase ? true : null)
        : name;
  }

  /** Sorts by some fields, each in its own ordering. */
  static Rows sorted(Rows rows, List<HopField> by) {
    return by.isEmpty()
        ? rows
        : plainOrder(rows, by)
            .map(order -> rows.then("sort", with("by", order)))
            .orElseGet(
                () -> {
                  Keys keys = of(rows, by);
                  return keys.rows.then("sort", with("by", keys.order(by))).drop(keys.added);
                });
  }

  static boolean isText(HopField field) {
    return field.type().type() == Type.TEXT;
  }

  /** Returns the type in which Hop compares two values, which is mostly that of the first. */
  static HopType commonType(HopField left, HopField right) {
    return left.type() == HopType.INTEGER && right.type() == HopType.NUMBER
        ? HopType.NUMBER
        : left.type();
  }

  /** Returns the expression by which a field is compared in a type, in another field's ordering. */
  static String comparable(Rows rows, HopField field, HopType type, HopField like) {
    if (type == HopType.INTERNET_ADDRESS) {
      return key(field.to(type), like);
    } else if (type.type() != Type.TEXT) {
      return field.to(type);
    }
    return field.type().isPlainText()
        ? rows.comparable(like.ordering().on(field))
        : like.ordering().key(field.asText());
  }

  /** Returns what is compared in place of a value that has a field's type. */
  static String key(String value, HopField like) {
    return like.type() == HopType.INTERNET_ADDRESS
        ? Conversions.convert(value, like.type(), HopType.BIGNUMBER, like.format())
        : isText(like) ? like.ordering().key(value) : value;
  }

  /** Returns a field as the text that Hop matches against, in which numbers have no mask. */
  static String plainText(HopField field) {
    return plainText(field.sql(), field);
  }

  /** The same, for an expression of a field's type and format. */
  static String plainText(String value, HopField field) {
    return switch (field.type()) {
      case INTEGER -> "cast(" + value + " as text)";
      case NUMBER -> Sql.call("hop_double_text", value);
      default -> Conversions.convert(value, field.type(), HopType.STRING, field.format());
    };
  }
}
