package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Unpacks archives into a folder. All is checked, and then staged, before the first file appears.
 *
 * @param storages by the text of each location
 * @param opener gives a view into the archives of a storage
 */
record Unzipping(
    FileJob job,
    Location to,
    Map<String, Storage> storages,
    Function<Storage, ArchiveFormat.Contents> opener)
    implements FileOperation {
  Unzipping {
    for (Location source : job.sources()) {
      if (source.isInArchive()) {
        throw new Refusal(
            source.text(), "unzip takes whole archives; for some of their files, use copy");
      }
      // Refuses what is no path before the run.
      String unused = source.address();
    }
  }

  @Override
  public List<Outcome> run(ActionContext context) throws InterruptedException {
    Map<Object, StorageFile> archives = new LinkedHashMap<>();
    job.sources()
        .forEach(source -> find(source).forEach(file -> archives.putIfAbsent(file.place(), file)));
    if (job.pick() == null) {
      return extract(archives.values(), context);
    }
    // Each on its own, so that a later one finds the files of an earlier one.
    List<Outcome> outcomes = new ArrayList<>();
    for (StorageFile archive : archives.values()) {
      outcomes.addAll(extract(List.of(archive), context));
    }
    return outcomes;
  }

  private List<Outcome> extract(Collection<StorageFile> archives, ActionContext context)
      throws InterruptedException {
    List<ArchiveFormat.Contents> opened = new ArrayList<>();
    Extraction extraction = new Extraction(job, to, storageOf(to));
    try (Closeable unused = () -> close(opened)) {
      for (StorageFile archive : archives) {
        ArchiveFormat.Contents contents = opener.apply(archive.storage());
        opened.add(contents);
        extraction.add(archive, contents);
      }
      String done =
          extraction.run(
              job.placing().overwrite(), new Unread(context, job.settings().includeUnread()));
      List<Object> places = archives.stream().map(StorageFile::place).toList();
      places.forEach(archive -> FileRecords.read(context, archive, "unzipped"));
      extraction.targets().forEach(file -> FileRecords.written(context, file, "unzipped"));
      context.log("unzipped %s to %s (%s)".formatted(Wording.names(places), to.name(), done));
      return extraction.outcomes();
    } catch (IOException e) {
      throw Wording.failure("unzip to " + to.name(), e);
    }
  }

  private List<StorageFile> find(Location source) {
    try {
      FileSelection pick = job.pick();
      if (pick != null) {
        return List.copyOf(StorageFile.picked(source, storageOf(source), pick).values());
      }
      List<Storage.Entry> found = source.matches(storageOf(source));
      if (found.isEmpty()) {
        throw new Failure((source.isGlob() ? "no file matches " : "there is no ") + source.name());
      } else if (found.get(0).isFolder()) {
        throw new IOException("it is a folder; name an archive, or a glob such as *.zip in it");
      }
      return found.stream().map(file -> new StorageFile(source, storageOf(source), file)).toList();
    } catch (IOException e) {
      throw Wording.failure("unzip " + source.name(), e);
    }
  }

  private static void close(List<ArchiveFormat.Contents> opened) throws IOException {
    for (ArchiveFormat.Contents contents : opened) {
      contents.close();
    }
  }

  private Storage storageOf(Location location) {
    return requireNonNull(storages.get(location.text()));
  }
}
