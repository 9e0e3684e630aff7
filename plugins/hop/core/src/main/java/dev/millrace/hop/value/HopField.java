package dev.millrace.hop.value;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import org.jspecify.annotations.Nullable;

/**
 * A field as Hop sees it.
 *
 * @param origin the transform that made it; empty until it is among some rows' fields
 */
public record HopField(String name, HopType type, Format format, String origin) {
  /** Makes a new one. */
  public HopField(String name, HopType type, Format format) {
    this(name, type, format, "");
  }

  /** Makes one with Hop's default format. */
  public HopField(String name, HopType type) {
    this(name, type, Format.preset(type));
  }

  /** Reads an item of most of Hop's lists of fields. One with no type is text. */
  public static HopField read(Options field) {
    return new HopField(
        field.text("name"),
        HopType.named(field.text("type")).orElse(HopType.STRING),
        Format.read(field));
  }

  /** Returns it under another name. */
  public HopField named(String other) {
    return new HopField(other, type, format, origin);
  }

  /** Returns it with another type. */
  public HopField as(HopType other) {
    return new HopField(name, other, format, origin);
  }

  /** Returns it with another format. */
  public HopField with(Format other) {
    return new HopField(name, type, other, origin);
  }

  /** Returns it as made by a transform. */
  public HopField madeBy(String transform) {
    return new HopField(name, type, format, transform);
  }

  /** Returns it as an expression. */
  public String sql() {
    return Sql.name(name);
  }

  /** Returns the condition that it is null, which in Hop empty text is too. */
  public String isNull() {
    return type.type() == Type.TEXT ? "coalesce(" + sql() + ", '') = ''" : sql() + " is null";
  }

  /** Returns how Hop compares it, which a sort settles for all the transforms after it. */
  public Ordering ordering() {
    return Ordering.of(format);
  }

  /** Returns whether Hop compares it in any case. */
  public boolean ignoresCase() {
    return type.type() == Type.TEXT && ordering().ignoreCase();
  }

  /** Returns an expression whose values compare as this field's do in Hop. */
  public String key() {
    if (type == HopType.INTERNET_ADDRESS) {
      return to(HopType.BIGNUMBER);
    }
    return type.type() == Type.TEXT ? ordering().key(Sql.call("nullif", sql(), "''")) : sql();
  }

  /** Returns the expression for its value in another type, by its own format. */
  public String to(HopType other) {
    return Conversions.convert(sql(), type, other, format);
  }

  /** Returns the expression for its value as text. */
  public String asText() {
    return to(HopType.STRING);
  }

  /** Returns a value of this field that a Hop file has as text. Empty text is null. */
  public @Nullable Object parse(String text) {
    try {
      return text.isEmpty()
          ? null
          : Masks.of(format.maskForParsing(type), format.symbolsFor(type)).parse(text, type);
    } catch (Failure e) {
      throw new Refusal(name + ": " + Failure.quote(text) + " is " + e.getMessage());
    }
  }

  /** Like {@link #parse}, as an expression. */
  public String constant(String text) {
    return Sql.constant(parse(text), type.type());
  }
}
