package dev.millrace.transforms.jsoninput;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.NumberNotation;
import dev.millrace.libraries.formats.Parser;
import dev.millrace.libraries.formats.Style;
import dev.millrace.transforms.jsoninput.Cell.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives one field's values their type. It holds no state, so the copies share it. */
final class FieldParser {
  private static final Conversion TO_INTEGER =
      Conversion.of(Type.DECIMAL, Type.INTEGER, Style.STANDARD);

  private final String name;
  private final JsonField setting;
  private final FieldType written;
  private final List<JsonPath> paths;
  private final Parser parser;

  /**
   * Checks a field's settings.
   *
   * @throws Refusal if they do not suit its type
   */
  FieldParser(String name, JsonField setting, List<JsonPath> paths) {
    this.name = name;
    this.setting = setting;
    this.paths = paths;
    if (setting.format() != null && Number.class.isAssignableFrom(setting.type().javaClass())) {
      throw new Refusal(name, place() + ": only a date, a timestamp or an instant has a format");
    }
    written = new FieldType(setting.type(), setting.format(), setting.zone());
    parser = written.parser(name, NumberNotation.STANDARD);
  }

  Field field() {
    return written.field(name);
  }

  List<JsonPath> paths() {
    return paths;
  }

  boolean isOptional() {
    return setting.optional();
  }

  /** Returns the words by which a message names the field. */
  String place() {
    return "field " + Failure.quote(name);
  }

  /** Adds a value, or adds a null and returns what is wrong with the value. */
  @Nullable String add(Cell cell, Column.Builder values) {
    if (cell.kind() == Kind.MISSING || cell.kind() == Kind.NULL) {
      values.addNull();
    } else if (setting.type() == Type.TEXT) {
      ((BytesColumn.Builder) values).add(cell.bytes(), 0, cell.length());
    } else if (cell.length() == 0 || !parser.addIfUsual(values, cell.bytes(), 0, cell.length())) {
      String text = cell.text();
      try {
        values.addValue(parse(cell.kind(), text));
      } catch (IllegalArgumentException e) {
        values.addNull();
        return place() + ": " + Failure.quote(text) + " is " + cause(cell.kind(), e);
      }
    }
    return null;
  }

  private @Nullable Object parse(Kind kind, String text) {
    Type type = setting.type();
    if (text.isBlank() && type != Type.BINARY) {
      return null;
    }
    if (kind == Kind.NUMBER && type == Type.INTEGER) {
      // JSON has one kind of number, and its writers give 5.0 and 1e3 for whole ones.
      return TO_INTEGER.apply(Type.DECIMAL.parse(text));
    }
    // The parser's advice on separators names settings that this transform does not have.
    return Number.class.isAssignableFrom(type.javaClass())
        ? type.parse(text.strip())
        : parser.parse(text);
  }

  private static String cause(Kind kind, IllegalArgumentException e) {
    return kind == Kind.JSON
        ? "an object or an array; read it as text, or give the `path` of a value in it"
        : String.valueOf(e.getMessage()).replace("round it first", "read it as a decimal");
  }
}
