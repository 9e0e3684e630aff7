package dev.millrace.transforms.listfiles;

import dev.millrace.api.Absence;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.FileFinder;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import dev.millrace.api.settings.Doc;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source of one row for each file. */
@TransformType("list-files")
@Doc(
    "Gives one row for each file of a folder or a glob, in name order, as they are when the run starts."
        + " The fields are `path` (absolute), `name`, `folder`, `extension` (without its dot, or null),"
        + " `size` in bytes and `modified`, an instant.")
@Ports(source = true)
public final class ListFiles implements Transform<ListFiles.Settings> {
  private static final Field.Hints LISTED =
      new Field.Hints(null, null, null, null, true, false, false);
  static final List<Field> FIELDS =
      List.of(
          new Field("path", Type.TEXT, LISTED),
          new Field("name", Type.TEXT, LISTED),
          new Field("folder", Type.TEXT, LISTED),
          new Field("extension", Type.TEXT),
          new Field("size", Type.INTEGER),
          new Field("modified", Type.INSTANT));

  public record Settings(
      @Doc(
              "A folder, or a glob such as `in/*.csv`, in which `**` crosses folders. Hidden files are"
                  + " listed only by a glob that spells their dot. No match gives no rows, but a missing folder is an error.")
          Location files,
      @Doc(IncrementalFiles.DOC) @Nullable IncrementalFiles incremental) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    LineageNotes.of(planning).nothingElse();
    Location files = settings.files();
    IncrementalFiles incremental = settings.incremental();
    ListingFilter filter =
        incremental != null && incremental.enabled() ? planning.listsNew(files, incremental) : null;
    if (files.isInArchive()) {
      FIELDS.forEach(planning.output()::add);
      Location archive = files.archive();
      return Plan.of(
          new ArchiveListing(
              files,
              planning.storage(archive),
              planning.storage(files),
              finder(archive, planning),
              filter));
    } else if (files.isAddress()) {
      FIELDS.forEach(planning.output()::add);
      return Plan.of(
          new AddressListing(files, planning.storage(files), finder(files, planning), filter));
    }
    FileListing listing = new FileListing(files, planning);
    planning.expect(FIELDS);
    planning.inspecting();
    listing
        .absence()
        .ifPresent(
            cause -> {
              throw new Absence("files", cause);
            });
    FIELDS.forEach(planning.output()::add);
    return Plan.inSplits(new Pages(listing, planning.storage(files), filter));
  }

  private static FileFinder finder(Location place, Planning planning) {
    return new FileFinder(planning, planning.lists(List.of(place)), false);
  }

  /** A split is the paths of one batch. */
  private record Pages(FileListing listing, Storage disk, @Nullable ListingFilter filter)
      implements Splits<List<String>> {
    private static final int ROW_BYTES = 256;

    @Override
    public Splitter<List<String>> splitter(Context first) throws Exception {
      List<Path> all = listing.files();
      Iterator<Path> files = (filter == null ? all : onlyNew(all, filter, first)).iterator();
      int most = Math.max(1, Math.min(first.batchRows(), first.batchBytes() / ROW_BYTES));
      return context -> {
        List<String> page = new ArrayList<>();
        while (files.hasNext() && page.size() < most) {
          page.add(files.next().toString());
        }
        return page.isEmpty() ? null : page;
      };
    }

    /** A file that cannot be looked at stays, for the reader to reject. */
    private List<Path> onlyNew(List<Path> all, ListingFilter by, Context context) throws Exception {
      List<Storage.Entry> found = new ArrayList<>();
      Set<String> old = new HashSet<>();
      for (Path file : all) {
        disk.stat(file.toString()).ifPresent(found::add);
      }
      found.forEach(file -> old.add(file.address()));
      by.onlyNew(disk, found, context).forEach(file -> old.remove(file.address()));
      return all.stream().filter(file -> !old.contains(file.toString())).toList();
    }

    @Override
    public Reader<List<String>> reader(Context context) {
      return page -> {
        BatchBuilder rows = new BatchBuilder(FIELDS);
        for (String path : page) {
          Storage.Entry file = disk.stat(path).orElse(null);
          if (file != null) {
            rows.add(row(Path.of(path), file));
          } else {
            context.emit(rows.build());
            context.reject(
                path,
                1,
                path,
                "the file is gone, is a broken link, or has a name that is not valid UTF-8");
          }
        }
        context.emit(rows.build());
      };
    }
  }

  private static List<@Nullable Object> row(Path file, Storage.Entry found) {
    return row(
        file.toString(),
        String.valueOf(file.getFileName()),
        String.valueOf(file.getParent()),
        Math.max(0, found.size()),
        found.modified());
  }

  static List<@Nullable Object> row(
      String path, String name, String folder, @Nullable Long size, @Nullable Instant modified) {
    int dot = name.lastIndexOf('.');
    String extension = dot > 0 && dot < name.length() - 1 ? name.substring(dot + 1) : null;
    return Arrays.<@Nullable Object>asList(path, name, folder, extension, size, modified);
  }
}
