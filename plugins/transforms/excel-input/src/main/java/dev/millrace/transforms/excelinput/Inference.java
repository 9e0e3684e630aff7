package dev.millrace.transforms.excelinput;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.workbooks.Cell;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.libraries.workbooks.Workbook;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds, for each column, the type on which all its cells agree. */
final class Inference {
  private static final List<Type> NUMBERS = List.of(Type.INTEGER, Type.DECIMAL, Type.NUMBER);
  private static final List<Type> TIMES = List.of(Type.DATE, Type.TIMESTAMP);

  private final Map<String, Type> types = new HashMap<>();
  private List<String> names = List.of();

  void scan(Workbook workbook, Table table) throws IOException {
    names = table.fields();
    try (Workbook.Cursor rows = workbook.outline(table.sheet())) {
      for (SheetRow row = rows.next(); row != null; row = rows.next()) {
        if (row.number() > table.headerRow()) {
          scan(row, table);
        }
      }
    }
  }

  private void scan(SheetRow row, Table table) {
    for (int field = 0; field < names.size(); field++) {
      Cell cell = row.cell(table.columns().get(field));
      if (cell != null && !cell.isBlank() && !(cell instanceof Cell.Fault)) {
        types.merge(names.get(field), cell.type(), Inference::common);
      }
    }
  }

  Map<String, FieldType> fields() {
    Map<String, FieldType> fields = new LinkedHashMap<>();
    for (String name : names) {
      fields.put(name, new FieldType(types.getOrDefault(name, Type.TEXT), null, null));
    }
    return fields;
  }

  private static Type common(Type one, Type other) {
    if (one == other) {
      return one;
    }
    List<Type> family = NUMBERS.contains(one) ? NUMBERS : TIMES;
    return family.contains(one) && family.contains(other)
        ? family.get(Math.max(family.indexOf(one), family.indexOf(other)))
        : Type.TEXT;
  }
}
