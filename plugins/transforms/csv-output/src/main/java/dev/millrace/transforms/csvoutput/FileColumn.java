package dev.millrace.transforms.csvoutput;

import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.transforms.csvoutput.CsvOutput.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of the file.
 *
 * @param index its field's place in the rows
 * @param name its name in the header
 */
record FileColumn(int index, Field field, String name, @Nullable String format, Quoting quoting) {

  /** Returns those that the settings ask for, or else one for each field. */
  static List<FileColumn> of(Settings settings, Input input) {
    List<Item> items =
        settings.fields() != null
            ? settings.fields()
            : input.fields().stream().map(each -> new Item(each.name(), null, null, null)).toList();
    return items.stream().map(item -> of(item, settings, input)).toList();
  }

  private static FileColumn of(Item item, Settings settings, Input input) {
    int index = input.indexOf(item.field());
    Field field = input.fields().get(index);
    Quoting quoting = item.quoting() == null ? settings.quoting() : item.quoting();
    FileColumn column =
        new FileColumn(
            index,
            field,
            item.as() == null ? field.name() : item.as(),
            item.format(),
            quoting == Quoting.TEXT && field.type() != Type.TEXT ? Quoting.NEEDED : quoting);
    try {
      column.formatter();
    } catch (Refusal refusal) {
      throw new Refusal(
          item.field(), "field " + Failure.quote(item.field()) + ": " + refusal.getMessage());
    }
    return column;
  }

  /** Returns a new one, for one thread, if it has a format. */
  @Nullable Formatter formatter() {
    return format == null ? null : new Formatter(field.type(), format);
  }
}
