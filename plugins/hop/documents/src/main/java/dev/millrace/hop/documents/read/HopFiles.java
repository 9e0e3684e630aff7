package dev.millrace.hop.documents.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileEntry;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lists files as Hop does. */
@TransformType("hop-files")
@Doc("For files from Apache Hop: gives a row for each file or folder that its masks select.")
public final class HopFiles implements Transform<HopFiles.Settings> {
  private static final String NONE = "no file was found";

  /** What it means that nothing is found. */
  public enum IfNone {
    NOTHING,
    FAIL,
    CHECK_REQUIRED
  }

  public record Settings(
      @Doc("The field with the mask for the folder in `field`.") @Nullable String maskField,
      @Doc("The field with the mask of what to leave out.") @Nullable String excludeField,
      @Default("false") @Doc("Look in the subfolders of `field` too.") boolean subfolders,
      @Default("files") @Doc("What to take from a folder.") FileEntry.Kind kind,
      @Default("nothing")
          @Doc("If nothing at all is found: give no rows, fail, or fail only for a required entry.")
          IfNone ifNone,
      @Inline FileSource source) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    int mask = columnOf(settings.maskField(), planning);
    int exclude = columnOf(settings.excludeField(), planning);
    FileSource.Reading listing =
        (out, context) ->
            out.forEachRow(
                (row, reject) ->
                    list(
                        settings,
                        row,
                        textAt(mask, row, out),
                        textAt(exclude, row, out),
                        out,
                        reject));
    return settings.source().plan(planning, FileSearch.Use.LIST, output -> {}, listing);
  }

  private static void list(
      Settings settings,
      List<@Nullable Object> row,
      String mask,
      String exclude,
      FileRows out,
      Consumer<String> reject) {
    List<FileEntry> entries = settings.source().files();
    String name = settings.source().field() == null ? "" : out.textOf(row);
    if (!name.isEmpty()) {
      Location place = FileSearch.placeOf(out.variables().resolve(name));
      entries = List.of(new FileEntry(place, mask, exclude, false, settings.subfolders()));
    }
    FileSearch.Matches found = out.search().find(entries, settings.kind());
    if (!found.files().isEmpty() || settings.ifNone() == IfNone.CHECK_REQUIRED) {
      found.require();
    } else if (settings.ifNone() == IfNone.FAIL) {
      reject.accept(
          name.isEmpty() ? NONE : NONE + " for " + Failure.quote(Location.withoutSecrets(name)));
    }
    for (int i = 0; i < found.files().size() && !out.isFull(); i++) {
      out.from(found.files().get(i));
      if (settings.source().details().containsValue(FileDetail.CHILDREN)) {
        out.set(FileDetail.CHILDREN, out.search().countIn(found.files().get(i)));
      }
      out.add(row, List.of());
    }
  }

  private static int columnOf(@Nullable String field, Planning planning) {
    return field == null ? -1 : planning.input().indexOf(field);
  }

  private static String textAt(int column, List<@Nullable Object> row, FileRows out) {
    return column < 0 ? "" : out.variables().resolve(Objects.toString(row.get(column), ""));
  }
}
