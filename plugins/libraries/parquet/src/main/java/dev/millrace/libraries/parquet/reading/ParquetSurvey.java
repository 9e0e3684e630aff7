package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Field;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.libraries.formats.FieldType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * What planning learns from the footers and paths of all the files.
 *
 * @param fields all but those of `origin`
 * @param rows the rows in all the files
 * @param pageBytes about the most that the pages of one copy take
 */
record ParquetSurvey(List<Field> fields, List<Wanted> wanted, long rows, long pageBytes) {
  /** The most copies that the engine gives unasked. */
  private static final int MOST_COPIES = 8;

  static ParquetSurvey of(
      List<InputFile> files, InputFiles found, Footers footers, ParquetSource settings)
      throws IOException {
    Map<String, FieldType> named = settings.fields();
    List<Field> earlier = found.earlierFields();
    List<Field> fields =
        named != null
            ? FieldType.fields(named)
            : CommonColumns.of(files, earlier, footers, settings);
    List<Wanted> wanted = wanted(fields, settings);
    Presence presence = new Presence(wanted, earlier, named == null);
    Map<String, Field.Hints> withRows = new HashMap<>();
    Map<String, Field.Hints> withNone = new HashMap<>();
    long rows = 0;
    long pageBytes = 0;
    for (InputFile input : files) {
      DataFile file = DataFile.of(footers.of(input), settings);
      Picker picker = new Picker(file, settings);
      rows += file.footer().rows();
      presence.add(file.name(), picker);
      List<FieldSource> picks = picker.picks(wanted);
      addHints(picks, file.hasRows() ? withRows : withNone);
      pageBytes = Math.max(pageBytes, pageBytes(file, picks));
    }
    presence.check(settings.unionByName());
    Map<String, Field.Hints> hints = rows > 0 ? withRows : withNone;
    fields = fields.stream().map(field -> hinted(field, hints)).toList();
    fields = named != null ? found.given(fields) : found.guessed(fields);
    return new ParquetSurvey(fields, wanted(fields, settings), rows, pageBytes);
  }

  /** Takes what an earlier planning has learnt, which is not the size of anything. */
  static ParquetSurvey settled(List<Field> fields, ParquetSource settings) {
    return new ParquetSurvey(fields, wanted(fields, settings), Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Returns whether a copy for each core would leave most of the heap free. */
  boolean hasRoomForCopies(int cores, long heapBytes) {
    return pageBytes <= heapBytes / 4 / Math.min(cores, MOST_COPIES);
  }

  private static long pageBytes(DataFile file, List<FieldSource> picks) {
    long most = 0;
    for (RowGroup group : file.footer().groups()) {
      long bytes = 0;
      for (FieldSource pick : picks) {
        for (ColumnMetaData chunk : pick.chunksIn(group)) {
          bytes += PageReader.bytesHeld(chunk);
        }
      }
      most = Math.max(most, bytes);
    }
    return most;
  }

  private static List<Wanted> wanted(List<Field> fields, ParquetSource settings) {
    Map<String, FieldType> named = settings.fields();
    return named != null ? Wanted.named(named) : Wanted.found(fields);
  }

  private static void addHints(List<FieldSource> picks, Map<String, Field.Hints> shared) {
    for (FieldSource pick : picks) {
      Field.Hints hints = pick.hints();
      if (hints != null) {
        shared.merge(
            pick.name(), hints, (one, other) -> one.equals(other) ? one : Field.Hints.NONE);
      }
    }
  }

  private static Field hinted(Field field, Map<String, Field.Hints> hints) {
    return field.hasNoValues()
        ? field
        : new Field(field.name(), field.type(), hints.getOrDefault(field.name(), Field.Hints.NONE));
  }
}
