package dev.millrace.hop.files.reading;

import dev.millrace.api.Absence;
import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Opener;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileEntry;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FoundFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Divides the lines of files into fields of text. */
@TransformType("hop-text-input")
@Doc(
    "Reads lines as Apache Hop's text file input does, and gives their values as text. It is for"
        + " converted Hop files; in others, use `csv-input`.")
public final class TextInput implements Transform<TextInput.Settings> {
  /** The setting for one field. */
  public record Slot(
      @Shorthand @Doc("The field's name.") String name,
      @Default("-1") @Doc("Where it starts, from 0, in lines of fixed widths.") int position,
      @Default("-1") @Doc("Its width there.") int length) {}

  public record Settings(
      @Default("[]") @Doc("The files or globs to read, in turn.") List<Location> files,
      @Default("[]") @Doc("Files and folders with masks, to read after those.")
          List<FileEntry> search,
      @Doc("A field of the input that names the files instead.") @Nullable String fileField,
      @Default("false") @Doc("Whether each row starts with the input row that named its file.")
          boolean passThrough,
      @Default("none") @Doc("How the files are packed.") Compression compression,
      @Default("UTF-8") @Doc("The encoding of a file that has no byte-order mark.")
          Charset encoding,
      @Doc("The text between values. Without it, they have fixed widths.")
          @Nullable String separator,
      @Doc("The text around a value that may hold the separator.") @Nullable String enclosure,
      @Doc("The text that makes a separator, an enclosure or itself part of a value.")
          @Nullable String escape,
      @Doc("What becomes of a line end in an enclosure. Without it, that ends the row.")
          @Nullable Breaks breaks,
      @Default("false") @Doc("Whether fixed widths count bytes, and not characters.")
          boolean widthsInBytes,
      @Default("0") @Doc("The lines to pass over at the start of each file.") int headerLines,
      @Default("0") @Doc("The lines to pass over at its end.") int footerLines,
      @Default("0") @Doc("How many further lines are joined to make each row.") int wraps,
      @Default("false") @Doc("Whether an empty line is a row.") boolean keepEmptyLines,
      @Default("[]") @Doc("Tests that keep or drop lines.") List<LineFilter> filters,
      @Doc("The fields, in the order of the values. One that a line lacks is null.")
          List<Slot> fields,
      @Default("{}") @Doc("Further fields, each with something about the file.")
          Map<String, FileDetail> facts) {

    public Settings {
      if ("".equals(separator) || "".equals(enclosure) || "".equals(escape)) {
        throw new Refusal("the separator, the enclosure and the escape cannot be empty");
      }
      if (fileField != null && !(files.isEmpty() && search.isEmpty())) {
        throw new Refusal("file-field", "give either `files` or `file-field`");
      }
      if (widthsInBytes && !encoding.canEncode()) {
        throw new Refusal("encoding", "bytes cannot be counted in " + encoding);
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    List<Field> own = new ArrayList<>();
    settings.fields().forEach(slot -> own.add(new Field(slot.name(), Type.TEXT)));
    settings.facts().forEach((name, fact) -> own.add(new Field(name, fact.type().type())));
    FileSearch search = new FileSearch(planning, FileSearch.Use.READ_OTHERS, settings.search());
    Opener<Pages.Sources> sources;
    if (settings.fileField() == null) {
      planning.expect(own);
      List<FoundFile> files = find(settings, search, planning);
      sources = context -> Pages.listed(files);
    } else {
      Input input = planning.input();
      int column = input.indexOf(settings.fileField());
      sources = context -> Pages.named(input, column, settings.passThrough(), search);
      if (!settings.passThrough()) {
        planning.output().clear();
      }
    }
    own.forEach(planning.output()::add);
    return Plan.inSplits(new Pages(settings, sources, List.copyOf(planning.output().fields())));
  }

  /** Finds the files before the run, as a native input does, so that a missing one is refused. */
  private static List<FoundFile> find(Settings settings, FileSearch search, Planning planning) {
    List<FoundFile> all = new ArrayList<>();
    for (Location location : settings.files()) {
      read(location, planning).forEach(file -> all.add(search.planned(location, file)));
    }
    if (settings.search().stream().anyMatch(entry -> entry.path().isAddress())) {
      planning.fetching();
    } else if (!settings.search().isEmpty()) {
      planning.inspecting();
    }
    FileSearch.Matches matches = search.find(settings.search(), FileEntry.Kind.FILES);
    matches
        .missing()
        .forEach(
            (entry, cause) -> {
              throw new Absence(entry.path().text(), cause);
            });
    for (FoundFile found : matches.files()) {
      Location location =
          new Location(found.address(), planning.folder(), Location.Wildcards.LITERAL);
      // A file in an archive is left to the search, which has read the directory once for all.
      InputFile file = location.isInArchive() ? found.open() : read(location, planning).get(0);
      all.add(new FoundFile(found.address(), found.given(), found.entry(), () -> file));
    }
    return all;
  }

  /** Unpacks only what the name asks for, since `compression` may do so in Hop's way. */
  private static List<InputFile> read(Location location, Planning planning) {
    return !location.isInArchive()
            && dev.millrace.api.file.Compression.named(location.name()).isEmpty()
        ? planning.readsPacked(location, Http.DEFAULT)
        : planning.reads(location);
  }
}
