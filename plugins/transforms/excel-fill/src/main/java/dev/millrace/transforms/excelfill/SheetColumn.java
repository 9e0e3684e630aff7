package dev.millrace.transforms.excelfill;

import dev.millrace.api.Input;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One column of the sheet. */
public record SheetColumn(
    @Shorthand @Doc("The field.") String field,
    @Doc("Its title. Without it, the field's name.") @Nullable String title,
    @Doc("Excel's code for how to show the values, such as `#,##0.00`.") @Nullable String format,
    @Default("false")
        @Doc(
            "Whether the field's text is a formula, which Excel will run. Use it only for text that you trust.")
        boolean formula,
    @Doc("A cell whose style the values get, such as `B2` or `Styles!A1`.") @Nullable String style,
    @Doc("A cell whose style the title gets.") @Nullable String titleStyle,
    @Doc("A text field with the address to which each cell links.") @Nullable String link) {
  public SheetColumn {
    Stream.of(style, titleStyle).filter(Objects::nonNull).forEach(ExcelFill::checkCell);
  }

  /** A column with the indexes of its fields; -1 for no link. */
  record Bound(SheetColumn settings, int field, Type type, int link) {
    String title() {
      return Objects.requireNonNullElse(settings.title(), settings.field());
    }
  }

  static SheetColumn of(String field) {
    return new SheetColumn(field, null, null, false, null, null, null);
  }

  Bound in(Input input) {
    int index = formula ? textField(input, field) : input.indexOf(field);
    return new Bound(
        this, index, input.fields().get(index).type(), link == null ? -1 : textField(input, link));
  }

  static int textField(Input input, String name) {
    input.reader(name, String.class);
    return input.indexOf(name);
  }
}
