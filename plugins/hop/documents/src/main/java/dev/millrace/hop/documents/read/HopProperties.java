package dev.millrace.hop.documents.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import dev.millrace.hop.input.FoundFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads Java's properties files as Hop does. */
@TransformType("hop-properties")
@Doc("For files from Apache Hop: gives a row for each key of Java properties files.")
public final class HopProperties implements Transform<HopProperties.Settings> {
  public record Settings(
      @Doc("The fields to add. One whose `path` is `key` has that, and any other the value.")
          Map<String, Values> fields,
      @Default("false") @Doc("Fill in the variables in the values.") boolean resolve,
      @Inline FileSource source) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output -> Values.addTo(output, settings.fields()),
            (out, context) -> {
              List<@Nullable Object> before = new ArrayList<>();
              out.forEachFile(
                  (found, reject) -> {
                    // Hop looks for what is required only if there is something to read.
                    if (!found.files().isEmpty()) {
                      found.require();
                    }
                  },
                  (file, row, reject) -> read(file, row, before, settings, out));
            });
  }

  /** Takes the values of the row before, and leaves those of the last in their place. */
  private static void read(
      FoundFile file,
      List<@Nullable Object> row,
      List<@Nullable Object> before,
      Settings settings,
      FileRows out)
      throws IOException {
    Properties properties = new Properties();
    try {
      properties.load(new ByteArrayInputStream(FoundFile.bytesOf(file.open())));
    } catch (IllegalArgumentException e) {
      throw new Failure(
          file.name() + " has a \\u without four hexadecimal digits; double the backslash", e);
    }
    long number = 0;
    // The order is that of Java's table, as in Hop.
    for (Iterator<Object> keys = properties.keySet().iterator();
        keys.hasNext() && !out.isFull(); ) {
      String key = keys.next().toString();
      String written = properties.getProperty(key);
      String value = settings.resolve() ? out.variables().resolve(written) : written;
      List<@Nullable Object> values = new ArrayList<>();
      settings
          .fields()
          .forEach(
              (name, field) ->
                  values.add(field.convert(name, "key".equals(field.path()) ? key : value, file)));
      Values.repeat(List.copyOf(settings.fields().values()), values, before);
      before.clear();
      before.addAll(values);
      out.set(FileDetail.ROW, number++);
      out.add(row, values);
    }
  }
}
