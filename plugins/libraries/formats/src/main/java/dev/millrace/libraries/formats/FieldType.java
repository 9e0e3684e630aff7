package dev.millrace.libraries.formats;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The setting that gives a field of an input its type, and says how its text is written. */
public record FieldType(
    @Shorthand @Doc("The type of the values.") Type type,
    @Doc(
            "How a `date`, `timestamp` or `instant` is written, such as `dd/MM/yyyy`, in the"
                + " letters of Java's DateTimeFormatter. Names of months are English.")
        @Nullable String format,
    @Doc("The time zone of an `instant` that is written with no offset, such as `Europe/Paris`.")
        @Nullable ZoneId zone) {
  /** Returns the field of this type that has a name, with the format as a hint. */
  public Field field(String name) {
    return new Field(name, type, new Field.Hints(format, null, null));
  }

  /** Returns the fields that a setting such as {@code fields} lists. */
  public static List<Field> fields(Map<String, FieldType> byName) {
    return byName.entrySet().stream().map(each -> each.getValue().field(each.getKey())).toList();
  }

  /**
   * Returns what reads the text of the field that has a name.
   *
   * @throws Refusal that names the field, if its settings do not suit its type
   */
  public Parser parser(String name, NumberNotation numbers) {
    try {
      return new Parser(type, new Style(format, zone, numbers));
    } catch (Refusal refusal) {
      throw refusal.subject() == null
          ? new Refusal(name, "field " + Failure.quote(name) + ": " + refusal.getMessage())
          : refusal;
    }
  }
}
