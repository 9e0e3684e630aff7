package dev.millrace.hop.fields.text;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Trims, pads and otherwise changes text, in a fixed order. */
@ExtensionOf(point = TransformTranslator.class, name = "stringoperations")
public final class StringOperations implements TransformTranslator {
  private static final Map<String, Edit> CASES = Map.of("lower", Edit.LOWER, "upper", Edit.UPPER);
  private static final Map<String, Edit> CAPITALS =
      Map.of("yes", Edit.CAPITALS, "Y", Edit.CAPITALS);
  private static final Map<String, Edit> ESCAPES =
      Map.of(
          "escapexml", Edit.ESCAPE_XML,
          "cdata", Edit.CDATA,
          "unescapexml", Edit.UNESCAPE_XML,
          "escapesql", Edit.ESCAPE_SQL,
          "escapehtml", Edit.ESCAPE_HTML,
          "unescapehtml", Edit.UNESCAPE_HTML);
  private static final Map<String, Edit> DIGITS =
      Map.of("digits_only", Edit.ONLY_DIGITS, "remove_digits", Edit.REMOVE_DIGITS);
  private static final Map<String, Edit> REMOVALS =
      Map.of(
          "cr", Edit.REMOVE_CR,
          "lf", Edit.REMOVE_LF,
          "crlf", Edit.REMOVE_CRLF,
          "tab", Edit.REMOVE_TAB,
          "espace", Edit.REMOVE_SPACES);
  private static final Map<String, String> PADDINGS =
      Map.of("left", "hop_lpad", "right", "hop_rpad");

  @Override
  public Recipe read(Options options, Traits traits) {
    return TextChanges.sideBySide(
        options.all("fields/field").stream().map(StringOperations::change).toList());
  }

  private static TextChanges.Change change(Options field) {
    Trim trim = Trim.read(field, "trim_type");
    Optional<Edit> letters = chosen(field, "lower_upper", CASES);
    Optional<String> padding = chosen(field, "padding_type", PADDINGS);
    String filler = field.text("pad_char");
    String width = field.text("pad_len");
    List<Edit> last =
        Stream.of(
                chosen(field, "init_cap", CAPITALS),
                chosen(field, "mask_xml", ESCAPES),
                chosen(field, "digits", DIGITS),
                chosen(field, "remove_special_characters", REMOVALS))
            .flatMap(Optional::stream)
            .toList();
    return TextChanges.Change.read(
        field,
        (text, variables) -> {
          String result = trim.expression(text);
          result = letters.isPresent() ? letters.get().expression(result) : result;
          if (padding.isPresent()) {
            String size = String.valueOf(Given.whole(width, 0, variables));
            result = Sql.call(padding.get(), result, size, variables.expression(filler));
          }
          for (Edit edit : last) {
            result = edit.expression(result);
          }
          return result;
        });
  }

  private static <T> Optional<T> chosen(Options field, String path, Map<String, T> meanings) {
    return Set.of("", "none", "no", "n").contains(field.text(path).strip().toLowerCase(Locale.ROOT))
        ? Optional.empty()
        : Optional.of(field.choice(path, meanings));
  }
}
