package dev.millrace.engine.file;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.file.FileChoice.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Like {@link NewFiles}, for files that are listed during the run and not read. */
public record NewEntries(
    LastingNames names,
    IncrementalFiles settings,
    PositionKeeper keeper,
    Supplier<Optional<Path>> receiptsFile,
    DataFiles files)
    implements ListingFilter {
  @Override
  public List<Entry> onlyNew(Storage storage, List<Entry> all, Context context) throws Exception {
    FileChoice choice =
        new FileChoice(names.source(), keeper.last(context).orElse(null), settings.ifChanged());
    Optional<Receipts> receipts = receiptsFile.get().map(Receipts::new);
    receipts.ifPresent(earlier -> earlier.unloaded().forEach(choice.loaded::remove));
    boolean hasLoaded = !choice.loaded.isEmpty();
    // These are given again if they have not changed, and the call that gets them decides.
    Set<String> inDoubt = receipts.map(Receipts::inDoubt).orElse(Set.of());
    Set<String> taken = new HashSet<>();
    Map<String, String> handed = new HashMap<>();
    Location place = names.location();
    boolean isLocal = !place.isAddress() && !place.isInArchive();
    List<Entry> fresh = new ArrayList<>();
    for (Entry file : all) {
      context.checkCancelled();
      String name = names.of(file.address());
      if (isLocal && file.size() < 0) {
        throw new Failure(String.valueOf(NewFiles.refusePipe(name).getMessage()));
      }
      long stamp =
          FileVersion.stampOf(
              isLocal
                  ? FileVersion.of(Path.of(file.address()))
                  : file.version().isEmpty() ? null : FileVersion.of(file));
      LoadedFiles.Content content = () -> FileDigest.of(storage.read(file, 0, file.size()));
      try {
        Verdict verdict = choice.on(name, stamp, file.size(), content);
        if (verdict == Verdict.TAKE || (verdict == Verdict.LOADED && inDoubt.contains(name))) {
          fresh.add(file);
          handed.put(file.address(), name);
        }
        if (verdict == Verdict.TAKE) {
          taken.add(name);
          choice.loaded.add(name, stamp, context.isDryRun() ? FileDigest.NONE : content.digest());
        } else if (verdict == Verdict.PASS_OVER) {
          String address = new Location(file.address(), place.base()).archive().text();
          files.inputs().passedOver(storage, address);
        }
      } catch (IOException e) {
        throw new Failure("cannot read " + name + ": " + FileProblem.reason(e), e);
      }
    }
    choice.report(context);
    Optional<HandedFiles.Listing> listing = files.inputs().workflow();
    if (receipts.isPresent() && listing.isPresent() && !context.isDryRun()) {
      listing.get().files().claim(receipts.get(), place.name());
      ListingTargets targets =
          new ListingTargets(receipts.get().file, listing.get().site(), names.root());
      targets.open(hasLoaded);
      receipts.get().expect(handed, taken);
      List<String> lister = listing.get().site().action();
      if (!lister.isEmpty()) {
        receipts.get().await(lister, handed.values());
      }
      listing.get().files().checkActions(receipts.get());
      listing.get().files().follow(receipts.get(), targets);
    }
    choice.keep(keeper, context);
    return fresh;
  }
}
