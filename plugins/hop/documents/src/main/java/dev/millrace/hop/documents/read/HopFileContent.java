package dev.millrace.hop.documents.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.value.HopType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads whole files as Hop does. */
@TransformType("hop-file-content")
@Doc("For files from Apache Hop: gives a row for each file, with its content or its size.")
public final class HopFileContent implements Transform<HopFileContent.Settings> {
  public record Settings(
      @Doc("The fields to add. One whose `path` is `size` has that, and any other the content.")
          Map<String, Values> fields,
      @Default("UTF-8") @Doc("The encoding of the text.") Charset encoding,
      @Default("false") @Doc("Pass over an empty file.") boolean skipEmpty,
      @Default("false") @Doc("Pass over a missing file that a row names.") boolean skipMissing,
      @Inline FileSource source) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output -> Values.addTo(output, settings.fields()),
            (out, context) ->
                out.forEachFile(
                    (found, reject) -> found.require(),
                    (file, row, reject) -> {
                      if (file.entry() == null
                          ? !settings.skipMissing()
                          : !(file.isEmpty() && settings.skipEmpty())) {
                        out.add(row, values(file, settings));
                      }
                    }));
  }

  private static List<@Nullable Object> values(FoundFile file, Settings settings)
      throws IOException {
    InputFile content = FileScheme.unpacks(file.given()) ? file.open() : file.open().stored();
    byte[] bytes = null;
    List<@Nullable Object> values = new ArrayList<>();
    for (Map.Entry<String, Values> each : settings.fields().entrySet()) {
      Values field = each.getValue();
      if ("size".equals(field.path())) {
        values.add(
            field.convert(
                each.getKey(), String.valueOf(requireNonNull(file.entry()).size()), file));
        continue;
      }
      bytes = bytes == null ? FoundFile.bytesOf(content) : bytes;
      try {
        values.add(
            field.type() == HopType.BINARY
                ? bytes
                : field.convert(
                    each.getKey(),
                    settings.encoding().newDecoder().decode(ByteBuffer.wrap(bytes)).toString(),
                    file));
      } catch (CharacterCodingException e) {
        throw new Failure(
            "%s is not valid %s; set its encoding, or make the field Binary"
                .formatted(file.name(), settings.encoding()),
            e);
      }
    }
    return values;
  }
}
