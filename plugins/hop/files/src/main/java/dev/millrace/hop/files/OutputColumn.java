package dev.millrace.hop.files;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.data.Type;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One column of a text file output.
 *
 * @param name its name in the header
 * @param field with the format in which it is written
 * @param nullText what to write for null
 * @param listed whether it is in the list of fields, which makes Hop pad a null too
 * @param dump whether it is written as Java would, with no format
 */
record OutputColumn(
    String name, HopField field, Trim trim, String nullText, boolean listed, boolean dump) {
  /** From this length on, Hop means text of any length. */
  private static final int ENDLESS = 9_999_999;

  private static final Pattern WHOLE = Pattern.compile("#+|#*0");
  private static final Pattern NUMBER =
      Pattern.compile("#*0+(\\.0+#*)?|#+\\.(0+#*|#+)|#+|#,##0(\\.0+)?");
  private static final Pattern TIME =
      Pattern.compile("(?:(?:yyyy|MM|dd|HH|mm|ss|SSS)(?![yMdHmsS])|[-/:. ]|'T')+");

  /** Returns the listed fields, or else all. */
  static List<OutputColumn> all(Rows input, List<FileField> listed, boolean dump) {
    return listed.isEmpty()
        ? input.fields().stream()
            .map(field -> new OutputColumn(field.name(), field, Trim.NONE, "", false, dump))
            .toList()
        : listed.stream().map(each -> of(input.field(each.name()), each, dump)).toList();
  }

  /** The field keeps its type, and its mask unless it is given one. */
  private static OutputColumn of(HopField field, FileField item, boolean dump) {
    Format given = item.field().format();
    SortedMap<String, String> symbols = new TreeMap<>(field.format().symbols());
    symbols.keySet().removeAll(List.of("decimal", "group", "currency", "rounding"));
    symbols.putAll(given.symbols());
    String mask = given.mask().isEmpty() ? field.format().mask() : given.mask();
    Format format = new Format(mask, given.length(), given.precision(), symbols);
    return new OutputColumn(
        item.name(), dump ? field : field.with(format), item.trim(), item.nullText(), true, dump);
  }

  boolean isText() {
    return field.type() == HopType.STRING;
  }

  /** Returns the native format that writes it, which may be empty, if it needs no expression. */
  Optional<String> nativeFormat() {
    HopType type = field.type();
    Map<String, String> symbols = field.format().symbols();
    String mask = field.format().maskForWriting(type);
    if (type.type() == Type.TEXT || dump || !nullText.isEmpty()) {
      return text().equals(field.sql()) ? Optional.of("") : Optional.empty();
    } else if (type == HopType.INTEGER && WHOLE.matcher(mask).matches()) {
      return Optional.of("");
    }
    boolean usual =
        type.isNumeric()
            ? NUMBER.matcher(mask).matches()
                && Collections.disjoint(symbols.keySet(), List.of("decimal", "group", "rounding"))
            : type.isTime() && TIME.matcher(mask).matches() && !symbols.containsKey("zone");
    return usual ? Optional.of(mask) : Optional.empty();
  }

  /** Returns the expression for what is written, less its enclosure. */
  String text() {
    String text = dump ? dumped() : isText() ? fitted() : field.asText();
    return nullText.isEmpty()
        ? text
        : "case when %s then %s else %s end".formatted(field.isNull(), Sql.text(nullText), text);
  }

  private String fitted() {
    int length = field.format().length();
    String text = trim.expression(field.sql());
    return length < 1 || length >= ENDLESS
        ? text
        : call("rpad", listed ? call("coalesce", text, "''") : text, String.valueOf(length));
  }

  private String dumped() {
    if (field.format().symbols().containsKey(CsvInput.LAZY)) {
      return field.with(field.format().withSize(-1, -1)).asText();
    }
    return switch (field.type()) {
      case INTEGER, BOOLEAN -> "cast(" + field.sql() + " as text)";
      case NUMBER, BIGNUMBER, TIMESTAMP -> call("hop_dump", field.sql());
      case DATE -> call("hop_text", field.sql(), Sql.text("EEE MMM dd HH:mm:ss 'UTC' yyyy"));
      default -> field.asText();
    };
  }
}
