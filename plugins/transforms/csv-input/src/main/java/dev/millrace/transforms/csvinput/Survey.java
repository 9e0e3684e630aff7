package dev.millrace.transforms.csvinput;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.NumberNotation;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What planning learns from the files.
 *
 * @param fields the fields to give, in order
 * @param opened the first file, if it opens only once and its header had to be read
 */
record Survey(Map<String, FieldType> fields, @Nullable CsvFile opened) {
  /** Checks the header of every file that can be opened twice, and settles the fields. */
  static Survey of(List<InputFile> files, Settings settings, NumberNotation numbers)
      throws IOException {
    Map<String, FieldType> given = settings.fields();
    if (given != null) {
      checkHeaders(files, settings, List.copyOf(given.keySet()));
      return new Survey(given, null);
    }
    CsvFile first = CsvFile.open(files.get(0), settings, null);
    boolean keep = files.get(0).size().isEmpty();
    if (!keep) {
      first.close();
    }
    List<String> names = first.fieldNames();
    checkHeaders(files.subList(1, files.size()), settings, names);
    List<Type> types =
        files.stream().allMatch(file -> file.size().isPresent())
            ? Inference.types(files, settings, names, numbers)
            : Collections.nCopies(names.size(), Type.TEXT);
    Map<String, FieldType> fields = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      fields.put(names.get(i), new FieldType(types.get(i), null, null));
    }
    return new Survey(fields, keep ? first : null);
  }

  /** Takes what an earlier planning has learnt. */
  static Survey settled(List<Field> known, Settings settings) {
    Map<String, FieldType> fields = new LinkedHashMap<>();
    known.forEach(field -> fields.put(field.name(), new FieldType(field.type(), null, null)));
    return new Survey(Objects.requireNonNullElse(settings.fields(), fields), null);
  }

  private static void checkHeaders(List<InputFile> files, Settings settings, List<String> names)
      throws IOException {
    for (InputFile file : files) {
      if (file.size().isPresent()) {
        CsvFile.open(file, settings, names).close();
      }
    }
  }
}
