package dev.millrace.transforms.excelinput;

import dev.millrace.api.file.InputFile;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.workbooks.Workbook;
import dev.millrace.transforms.excelinput.ExcelInput.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What planning learns from the files.
 *
 * @param fields the fields to give, in order
 * @param tables by the number of their file; a stream is left for the run if the fields are given
 */
record Survey(Map<String, FieldType> fields, Map<Integer, Table> tables) {
  static Survey of(List<InputFile> files, Settings settings) throws IOException {
    Map<String, FieldType> given = settings.fields();
    List<String> names = given == null ? null : List.copyOf(given.keySet());
    Map<Integer, Table> tables = new HashMap<>();
    Inference inference = new Inference();
    for (int i = 0; i < files.size(); i++) {
      if (given == null || files.get(i).size().isPresent()) {
        try (Workbook workbook = Workbook.open(files.get(i), settings.password())) {
          Table table = Table.find(workbook, settings, names);
          tables.put(i, table);
          names = table.fields();
          if (given == null) {
            inference.scan(workbook, table);
          }
        }
      }
    }
    return new Survey(given == null ? inference.fields() : given, tables);
  }
}
