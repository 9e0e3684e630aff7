package dev.millrace.transforms.listfiles;

import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.file.FileFinder;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the files of a folder or a glob at an address. A storage lists them with their sizes. */
record AddressListing(
    Location location, Storage storage, FileFinder finder, @Nullable ListingFilter filter)
    implements Task {
  static final FileSelection NOT_HIDDEN = FileSelection.of("", "(?s)\\..*", false);

  @Override
  public void run(Context context) throws Exception {
    emit(filter == null ? files() : filter.onlyNew(storage, files(), context), context);
  }

  static void emit(List<Entry> files, Context context) {
    BatchBuilder rows = new BatchBuilder(ListFiles.FIELDS);
    for (Entry file : files) {
      String address = file.address();
      rows.add(
          ListFiles.row(
              address,
              file.name(),
              address.substring(0, address.lastIndexOf('/')),
              file.size() < 0 ? null : file.size(),
              file.modified()));
      if (rows.size() >= context.batchRows() || rows.bytes() >= context.batchBytes()) {
        context.emit(rows.build());
      }
    }
    context.emit(rows.build());
  }

  private List<Entry> files() {
    try {
      Entry exact = storage.stat(location.address()).orElse(null);
      if (exact == null && !location.isGlob()) {
        throw new Failure("there is no folder or file " + location.name());
      }
      return exact != null && exact.isFolder()
          ? finder.inFolder(location, NOT_HIDDEN, file -> !file.isFolder(), false)
          : finder.matching(location);
    } catch (IOException e) {
      throw new Failure("cannot list " + location.name() + ": " + FileProblem.reason(e), e);
    }
  }
}
