package dev.millrace.engine.file;

import dev.millrace.api.Absence;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Listings;
import dev.millrace.api.file.Listings.Found;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the files of one pipeline, and sees that no two transforms claim the same one. */
public class DataFiles implements AutoCloseable {
  private final Descriptors descriptors;
  private final OutputStream standardOutput;
  private final Spools spools;
  private final Claims claims = new Claims();
  private final OwnOutputs ownOutputs = new OwnOutputs();
  private final RemoteInputs remote;
  private final Map<String, String> streams = new HashMap<>();
  private final Map<Path, String> reserved = new HashMap<>();

  /** By transform and search, what it has read if it is stopped early: nothing. */
  private final Map<String, Map<Object, Found>> readBy = new ConcurrentHashMap<>();

  /** By transform, the files that it has found for itself and read. */
  private final Map<String, Set<Path>> foundBy = new ConcurrentHashMap<>();

  /** The transforms whose globs need match nothing. */
  private final Set<String> undemanding = new HashSet<>();

  private boolean readsStream;
  private PipelineInputs inputs = PipelineInputs.IGNORED;

  public DataFiles(Descriptors descriptors, OutputStream standardOutput, Path temporaryFolder) {
    this.descriptors = descriptors;
    this.standardOutput = standardOutput;
    this.spools = new Spools(temporaryFolder);
    this.remote = new RemoteInputs(claims, ownOutputs, spools);
  }

  /** Keeps every transform from reading or writing a file that something else will write. */
  public void reserve(Path target, String owner) {
    try {
      claims.add(Claims.key(target), owner);
      reserved.put(target, owner);
    } catch (FileProblem e) {
      throw new IllegalArgumentException("cannot reserve " + target, e);
    }
  }

  public final OwnOutputs ownOutputs() {
    return ownOutputs;
  }

  /** Says who hears of the inputs, before planning starts. */
  public final void reportTo(PipelineInputs listener) {
    inputs = listener;
  }

  public final PipelineInputs inputs() {
    return inputs;
  }

  /** Says, before planning starts, that all of each input will be wanted. */
  public final void expectRun() {
    remote.expectRun();
  }

  /** Says that a transform can be planned without a look at its files. */
  public void fieldsAreGiven(String transform) {
    remote.fieldsAreGiven(transform);
  }

  /** Says that a transform's glob need match no file. */
  final void mayFindNothing(String transform) {
    undemanding.add(transform);
  }

  /** See {@link Surroundings#storage}. */
  public Storage storageOf(Location location, Surroundings plugins) {
    return Schemes.storageOf(location, plugins);
  }

  /** Returns whether an input is a pipe, which another planning could not read again. */
  public final boolean readsStream() {
    return readsStream;
  }

  /** Notes that a limit has stopped a transform, so that none of its files counts as read. */
  public final void stoppedEarly(String transform) {
    readBy.getOrDefault(transform, Map.of()).values().forEach(inputs::read);
  }

  /** Returns the files that a transform has found for itself and read. */
  public final Set<Path> foundBy(String transform) {
    return foundBy.getOrDefault(transform, Set.of());
  }

  /** See {@link Planning#lists}. */
  public final Listings listings(String transform, Packing packing) {
    return new Listings() {
      @Override
      public void listed(Found found) {
        inputs.listed(found);
      }

      @Override
      public void listedAt(Location place, Storage storage, List<Storage.Entry> files)
          throws IOException {
        inputs.listedAt(place, storage, files);
      }

      @Override
      public void read(Found found) {
        noteRead(found, transform);
        foundBy
            .computeIfAbsent(transform, absent -> ConcurrentHashMap.newKeySet())
            .addAll(found.files());
      }

      @Override
      public void readAt(Location place, Storage storage, List<Storage.Entry> files)
          throws IOException {
        noteReader(new Found(place, "", List.of()), transform);
        inputs.readAt(place, storage, files);
      }

      @Override
      public InputFile file(Storage storage, Storage.Entry found) throws IOException {
        return packing.whole(
            storage instanceof LocalStorage
                ? file(Path.of(found.address()))
                : spools.input(storage, found, true));
      }

      @Override
      public Optional<Storage.Entry> stat(Path path) {
        try {
          return LocalStorage.stat(path.toString(), path);
        } catch (IOException outOfReach) {
          return Optional.empty();
        }
      }

      @Override
      public InputFile file(Path found) throws IOException {
        return LocalFile.of(found, descriptors, spools);
      }

      @Override
      public List<Storage.Entry> withoutOutputsAt(List<Storage.Entry> files) {
        return remote.withoutOutputs(files, transform);
      }

      @Override
      public void stoppedEarly() {
        DataFiles.this.stoppedEarly(transform);
      }

      @Override
      public List<Path> withoutOutputs(List<Path> files) {
        return DataFiles.this.withoutOutputs(files, transform);
      }
    };
  }

  private void noteRead(Found found, String transform) {
    inputs.read(found);
    noteReader(found, transform);
  }

  private void noteReader(Found found, String transform) {
    readBy
        .computeIfAbsent(transform, absent -> new ConcurrentHashMap<>())
        .put(
            List.of(found.place().address(), found.names()),
            new Found(found.place(), found.names(), List.of()));
  }

  /** See {@link Planning#readsPacked}. */
  public final List<InputFile> reads(Location location, Storage storage, String transform) {
    return find(location, storage, transform);
  }

  final InputFile decompressed(InputFile file) {
    return Pipe.unpacking(file, spools);
  }

  /** Returns the files that a location names, as they are stored. */
  protected List<InputFile> find(Location location, Storage storage, String transform) {
    if (location.isStandardStream()) {
      claim("standard input", transform, location, "reads standard input");
      readsStream = true;
      return List.of(descriptors.standardInput(spools));
    } else if (location.isAddress()) {
      noteReader(new Found(location, "", List.of()), transform);
      List<InputFile> files = remote.find(location, storage, transform, inputs);
      if (files.isEmpty() && !undemanding.contains(transform)) {
        throw new Absence(location.text(), "no file matches " + location.name());
      }
      return files;
    }
    Path path = location.path();
    try {
      List<Path> paths = location.isGlob() ? matches(location, transform) : List.of(path);
      noteRead(new Found(location, "", paths), transform);
      readsStream |= paths.stream().anyMatch(DataFiles::isStream);
      if (paths.isEmpty() && !undemanding.contains(transform)) {
        throw new Absence(location.text(), "no file matches " + path);
      }
      List<InputFile> files = new ArrayList<>();
      for (Path each : paths) {
        files.add(LocalFile.of(each, descriptors, spools));
        String owner =
            reserved.isEmpty() || isStream(each) ? null : reserved.get(each.toRealPath());
        if (owner != null) {
          throw new Refusal(location.text(), owner + " would overwrite " + each);
        }
      }
      return files;
    } catch (IOException e) {
      String file = e instanceof FileSystemException named ? named.getFile() : path.toString();
      String message = "cannot read " + file + ": " + FileProblem.reason(e);
      throw e instanceof NoSuchFileException
          ? new Absence(location.text(), message)
          : new Refusal(location.text(), message);
    }
  }

  private List<Path> matches(Location glob, String reader) throws IOException {
    List<Path> all = glob.matches();
    List<Path> kept = withoutOutputs(all, reader);

    if (kept.isEmpty() && !all.isEmpty() && !undemanding.contains(reader)) {
      throw new Absence(
          glob.text(), "no file matches " + glob.path() + " but those that this pipeline writes");
    }
    return kept;
  }

  private List<Path> withoutOutputs(List<Path> matches, String reader) {
    List<Path> kept = new ArrayList<>();
    for (Path match : ownOutputs.without(matches, OwnOutputs::nameOf, reader)) {
      Path real = OwnOutputs.real(match);
      if (reserved.containsKey(real) || claims.addMatch(Claims.key(real), reader)) {
        kept.add(match);
      }
    }
    return kept;
  }

  /** See {@link Planning#spillFile}. */
  public SpillFile spillFile() throws IOException {
    return spools.file();
  }

  /** See {@link Planning#writes}. */
  public Destination writes(Location location, Storage storage, String transform) {
    return claimOutput(location, storage, transform);
  }

  /** Like {@link #writes(Location, Storage, String)}, for what must be on this machine. */
  public final Destination writes(Location location, String transform) {
    return claimOutput(location, new LocalStorage(location.path().getFileSystem()), transform);
  }

  private Destination claimOutput(Location location, Storage storage, String transform) {
    if (location.isStandardStream()) {
      claim("standard output", transform, location, "writes standard output");
      return new Destination.Direct(Destination.STANDARD_OUTPUT, () -> standardOutput, false);
    }
    try {
      checkWritable(location, storage);
      Path path = location.isAddress() ? null : location.path();
      if (location.text().endsWith("/")
          || (path == null
              ? storage.stat(location.text()).filter(Storage.Entry::isFolder).isPresent()
              : Files.isDirectory(path))) {
        throw new FileProblem("it is a folder");
      } else if (path != null && isStream(path)) {
        return claimStream(location, transform);
      }
      Optional<Path> target =
          path == null ? Optional.empty() : Optional.of(StagedFile.targetOf(path));
      Destination.Staged file = new Destination.Staged(location.address(), target, storage, spools);
      claims.add(file.key(), transform);
      return file;
    } catch (IOException e) {
      throw refusal("cannot write ", location, e);
    }
  }

  private Destination claimStream(Location location, String transform) {
    Path path = location.path();
    if (!path.equals(Path.of("/dev/null"))) {
      String stream =
          path.toString().matches("/dev/stdout|/(dev|proc/self)/fd/1")
              ? "standard output"
              : path.toAbsolutePath().normalize().toString();
      claim(stream, transform, location, "writes " + stream);
    }
    return new Destination.Direct(
        path.toString(), () -> Files.newOutputStream(path, StandardOpenOption.APPEND), true);
  }

  /** See {@link Planning#writesIn}. */
  public Folder writesIn(Location location, Storage storage, String transform) {
    try {
      checkWritable(location, storage);
      return new Folder(location, storage, transform, claims, spools);
    } catch (IOException e) {
      throw refusal("cannot write in ", location, e);
    }
  }

  private static void checkWritable(Location location, Storage storage) throws FileProblem {
    if (location.isInArchive()) {
      throw new FileProblem(Claims.ONE_MEMBER);
    } else if (!storage.isWritable()) {
      throw new FileProblem(location.scheme() + ":// can only be read");
    }
  }

  private static Refusal refusal(String attempt, Location location, IOException cause) {
    return new Refusal(
        location.text(), attempt + location.name() + ": " + FileProblem.reason(cause));
  }

  /** Starts to write a file that has been declared, as it is stored. */
  protected StagedOutput stage(Destination file, boolean append) throws IOException {
    return file.open(append);
  }

  /** A device or pipe cannot be replaced, nor can the file behind an open descriptor. */
  private static boolean isStream(Path path) {
    return Files.exists(path)
        && (!Files.isRegularFile(path)
            || path.toString().matches("/dev/std(out|err)|/(dev|proc/[^/]+)/fd/.*"));
  }

  private void claim(String what, String transform, Location location, String use) {
    String other = streams.putIfAbsent(what, transform);
    if (other != null) {
      throw new Refusal(location.text(), "\"" + other + "\" " + use + " too; only one can");
    }
  }

  /** Frees the room that downloads and kept streams take. */
  @Override
  public void close() {
    try (spools) {
      inputs.wrote(claims.files());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
