package dev.millrace.hop.documents.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import dev.millrace.hop.input.FoundFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the rows of files as Hop does. */
@TransformType("hop-line-count")
@Doc(
    "For files from Apache Hop: counts separators, in all the listed files together or in the file that each row names.")
public final class HopLineCount implements Transform<HopLineCount.Settings> {
  public record Settings(
      @Doc("The field to add, with the number of rows.") String rowsField,
      @Doc("One with the number of files so far.") @Nullable String filesField,
      @Doc("What ends a row: one ASCII character, or CR and LF.") String separator,
      @Default("false") @Doc("Count what follows a file's last separator as a row.")
          boolean countLast,
      @Inline FileSource source) {
    public Settings {
      if (!separator.matches("\\p{ASCII}|\r\n")) {
        throw new Refusal("separator", "the separator must be one ASCII character, or CR and LF");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<String> names =
        Stream.of(settings.rowsField(), settings.filesField()).filter(Objects::nonNull).toList();
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output -> names.forEach(name -> output.add(new Field(name, Type.INTEGER))),
            (out, context) -> {
              boolean each = settings.source().field() != null;
              long[] counts = {0, 0};
              Consumer<List<@Nullable Object>> give =
                  row ->
                      out.add(
                          row,
                          new ArrayList<>(List.of(counts[0], counts[1]).subList(0, names.size())));
              out.forEachFile(
                  (found, reject) -> {
                    if (found.files().isEmpty()) {
                      throw new Failure("no file was found");
                    }
                  },
                  (file, row, reject) -> {
                    counts[0] = (each ? 0 : counts[0]) + rowsIn(file, settings, context);
                    counts[1]++;
                    if (each) {
                      give.accept(row);
                    }
                  });
              if (!each) {
                give.accept(List.of());
              }
            });
  }

  /** To Hop, what is no file has no rows. */
  private static long rowsIn(FoundFile file, Settings settings, Context context)
      throws IOException {
    if (file.entry() == null || file.entry().isFolder()) {
      return 0;
    }
    boolean pair = settings.separator().length() == 2;
    char end = settings.separator().charAt(pair ? 1 : 0);
    long rows = 0;
    boolean open = false;
    byte before = 0;
    byte[] bytes = new byte[1 << 16];
    try (InputStream in = file.open().open()) {
      for (int count; (count = in.read(bytes)) >= 0; context.checkCancelled()) {
        for (int i = 0; i < count; i++) {
          open = bytes[i] != end || (pair && before != '\r');
          rows += open ? 0 : 1;
          before = bytes[i];
        }
      }
    }
    return open && settings.countLast() ? rows + 1 : rows;
  }
}
