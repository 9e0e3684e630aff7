package dev.millrace.hop.value;

import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Unsupported;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Hop's types, each with the native one that holds it. A date has a time, and is in UTC. */
public enum HopType {
  STRING(Type.TEXT),
  INTEGER(Type.INTEGER),
  NUMBER(Type.NUMBER),
  BIGNUMBER(Type.DECIMAL),
  BOOLEAN(Type.BOOLEAN),
  TIMESTAMP(Type.TIMESTAMP),
  DATE(Type.TIMESTAMP),
  BINARY(Type.BINARY),
  JSON(Type.TEXT),
  UUID(Type.TEXT),
  INTERNET_ADDRESS(Type.TEXT);

  private final Type type;

  HopType(Type type) {
    this.type = type;
  }

  /** Returns the type that a file names, or nothing for none. */
  public static Optional<HopType> named(String name) {
    if (List.of("", "-", "none").contains(name.strip().toLowerCase(Locale.ROOT))) {
      return Optional.empty();
    }
    return Optional.of(
        Stream.of(values())
            .filter(type -> type.name().equalsIgnoreCase(name.strip().replace(' ', '_')))
            .findFirst()
            .orElseThrow(() -> new Unsupported("the field type " + name)));
  }

  /** Returns the type that Hop would give a native one. */
  public static HopType of(Type type) {
    return Stream.of(values())
        .filter(each -> each.type == type)
        .findFirst()
        .orElse(type == Type.DATE ? DATE : TIMESTAMP);
  }

  /** Returns the name that Hop shows. */
  public String title() {
    return switch (this) {
      case BIGNUMBER -> "BigNumber";
      case INTERNET_ADDRESS -> "Internet Address";
      case JSON, UUID -> name();
      default -> name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    };
  }

  /** Returns the native type. */
  public Type type() {
    return type;
  }

  /** Returns whether its values are text that is taken as it comes. */
  public boolean isPlainText() {
    return type == Type.TEXT && this != INTERNET_ADDRESS;
  }

  /** Returns whether it is an integer, a number or a big number. */
  public boolean isNumeric() {
    return this == INTEGER || this == NUMBER || this == BIGNUMBER;
  }

  /** Returns whether it is a date or a timestamp. */
  public boolean isTime() {
    return type == Type.TIMESTAMP;
  }
}
