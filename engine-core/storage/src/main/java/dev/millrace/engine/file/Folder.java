package dev.millrace.engine.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputFolder;
import dev.millrace.api.file.Staging;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder in which a transform names its files as it runs. None of them can lie outside it. */
public final class Folder implements OutputFolder {
  private static final String OUTSIDE = "it leads outside that folder";

  private final Location location;
  private final Storage storage;
  private final String owner;
  private final Claims claims;
  private final Spools spools;
  private final @Nullable Path real;
  private final Set<Destination> files =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
  private final Map<String, Path> byLowerCase = new ConcurrentHashMap<>();
  private @Nullable Boolean ignoresCase;

  Folder(Location location, Storage storage, String owner, Claims claims, Spools spools)
      throws IOException {
    this.location = location;
    this.storage = storage;
    this.owner = owner;
    this.claims = claims;
    this.spools = spools;
    real = location.isAddress() ? null : real(location.path());
  }

  private static Path real(Path folder) throws IOException {
    // A root stands for any place, and need not be writable itself.
    return folder.equals(folder.getRoot())
        ? folder
        : requireNonNull(StagedFile.targetOf(folder.resolve(Staging.randomName())).getParent());
  }

  /** Returns the name to use in messages. */
  public String name() {
    String name = real == null ? Location.withoutSecrets(prefix()) : location.address();
    return name.isEmpty() ? "." : name;
  }

  private String prefix() {
    return location.text() + (location.text().endsWith("/") ? "" : "/");
  }

  /** Returns its real path, if it is on this machine's disks. */
  public Optional<Path> localFolder() {
    return Optional.ofNullable(real);
  }

  /** Returns whether a file is one that {@link #file} gave. */
  public boolean holds(Destination file) {
    return files.contains(file);
  }

  @Override
  public OutputFile file(String name) {
    try {
      Destination.Staged file = real == null ? atAddress(name) : onDisk(name, real);
      claims.add(file.key(), owner);
      files.add(file);
      return file;
    } catch (IOException | InvalidPathException e) {
      String reason = e instanceof IOException io ? FileProblem.reason(io) : "it is not a path";
      throw new Failure("cannot write " + Failure.quote(name) + " in " + name() + ": " + reason, e);
    }
  }

  /** Like {@link #file(String)}. The root folder stands for any place, and so for addresses too. */
  Destination file(String name, Surroundings plugins) {
    Location place = new Location(name, location.base());
    if (real == null || !real.equals(real.getRoot()) || !place.isAddress()) {
      return (Destination) file(name);
    }
    try {
      Storage other = plugins.storage(place);
      if (!other.isWritable()) {
        throw new FileProblem("it can only be read");
      }
      Destination.Staged file = new Destination.Staged(name, Optional.empty(), other, spools);
      claims.add(file.key(), owner);
      files.add(file);
      return file;
    } catch (IOException | Refusal e) {
      throw new Failure("cannot write " + place.name() + ": " + e.getMessage(), e);
    }
  }

  private Destination.Staged atAddress(String name) throws FileProblem {
    if (Stream.of(name.split("/", -1)).anyMatch(List.of("", ".", "..")::contains)) {
      throw new FileProblem(OUTSIDE);
    }
    return new Destination.Staged(prefix() + name, Optional.empty(), storage, spools);
  }

  /** A disk has links, and may ignore case. */
  private Destination.Staged onDisk(String name, Path top) throws IOException {
    Path file = location.path().resolve(name);
    Path target = StagedFile.targetOf(file);
    if (!target.startsWith(top) || target.equals(top)) {
      throw new FileProblem(OUTSIDE);
    } else if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new FileProblem("something that is not a file is in the way");
    }
    Path twin = byLowerCase.putIfAbsent(target.toString().toLowerCase(Locale.ROOT), target);
    if (twin != null && !twin.toString().equals(target.toString()) && ignoresCase(target)) {
      throw new FileProblem("on this disk it is the same file as " + top.relativize(twin));
    }
    return new Destination.Staged(file.toString(), Optional.of(target), storage, spools);
  }

  private synchronized boolean ignoresCase(Path beside) throws IOException {
    if (ignoresCase == null) {
      String name = Staging.randomName();
      Path probe =
          Files.createFile(
              StagedFile.nearestExisting(requireNonNull(beside.getParent())).resolve(name));
      ignoresCase = Files.exists(probe.resolveSibling(name.toUpperCase(Locale.ROOT)));
      Files.delete(probe);
    }
    return ignoresCase;
  }
}
