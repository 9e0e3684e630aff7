package dev.millrace.engine.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Listings.Found;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.file.LoggedInput.Reading;
import dev.millrace.engine.file.LoggedInput.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells an {@link InputLog} of the files that one pipeline finds and writes. */
final class InputRecorder implements PipelineInputs {
  private final InputLog log;
  private final String pipeline;
  private final int arguments;
  private final @Nullable Use declaredAs;

  /** Those of the inputs that it reads at addresses. */
  private final Map<String, InputPattern> patterns = new ConcurrentHashMap<>();

  private volatile HandedFiles.@Nullable Listing workflow;

  InputRecorder(
      InputLog log, String pipeline, Map<String, Argument> arguments, @Nullable Use declaredAs) {
    this.log = log;
    this.pipeline = pipeline;
    this.arguments = new TreeMap<>(arguments).toString().hashCode();
    this.declaredAs = declaredAs;
  }

  @Override
  public void declare(Location input, Surroundings plugins) {
    if (declaredAs == null || input.isStandardStream()) {
      return;
    } else if (input.isAddress()) {
      declareAt(widened(input), plugins, declaredAs);
    } else {
      List<Path> files = declaredAs == Use.READ ? matchesOf(input) : List.of();
      note(new Found(widened(input), "", files), declaredAs);
    }
  }

  private void declareAt(Location input, Surroundings plugins, Use use) {
    try {
      Storage storage = plugins.storage(input);
      noteAt(
          input,
          storage,
          use == Use.READ && storage.isWritable() ? input.matches(storage) : List.of(),
          use);
      if (!input.isGlob()) {
        // It may be a folder that is listed.
        noteAt(
            new Location(input.text().replaceFirst("/?$", "/*"), input.base()),
            storage,
            List.of(),
            use);
      }
    } catch (IOException | Refusal outOfReach) {
      log.add(AddressKeys.patternAsWritten(input), use, reading(new HashMap<>()));
    }
  }

  /** What a skipped action would have set may be anything, within the folder that is known. */
  private static Location widened(Location input) {
    String unknown = Argument.UNKNOWN.text();
    return input.text().startsWith(unknown)
        ? input
        : new Location(input.text().replace(unknown, "*"), input.base());
  }

  private static List<Path> matchesOf(Location input) {
    try {
      return input.matches();
    } catch (IOException reportedByTheRun) {
      return List.of();
    }
  }

  @Override
  public void read(Found found) {
    if (declaredAs != null) {
      return;
    } else if (!found.place().isAddress()) {
      note(found, Use.READ);
    } else if (patterns.containsKey(found.place().text())) {
      // It was stopped early.
      log.add(
          requireNonNull(patterns.get(found.place().text())), Use.READ, reading(new HashMap<>()));
    }
  }

  @Override
  public void readAt(Location place, Storage storage, List<Entry> files) throws IOException {
    if (declaredAs == null) {
      noteAt(place, storage, files, Use.READ);
    }
  }

  @Override
  public void listedAt(Location place, Storage storage, List<Entry> files) throws IOException {
    noteAt(place, storage, files, Use.LISTED);
  }

  private void noteAt(Location place, Storage storage, List<Entry> files, Use use)
      throws IOException {
    if (!storage.isWritable()) {
      return;
    }
    boolean exact = files.size() == 1 && files.get(0).address().equals(place.text());
    String base = exact ? place.text() : AddressKeys.base(place, storage);
    InputPattern pattern = log.keys.pattern(storage, place.text(), base);
    patterns.put(place.text(), pattern);
    log.reaches(base, storage);
    log.add(pattern, use, reading(log.keys.versions(storage, files)));
  }

  @Override
  public void listed(Found found) {
    note(found, Use.LISTED);
  }

  @Override
  public void leavesFilesTo(HandedFiles.Listing handed) {
    workflow = handed;
  }

  @Override
  public Optional<HandedFiles.Listing> workflow() {
    return Optional.ofNullable(workflow);
  }

  @Override
  public void passedOver(Storage storage, String address) throws IOException {
    log.passedOver(storage, address, pipeline);
  }

  private void note(Found found, Use use) {
    Map<Path, FileVersion> versions = new HashMap<>(2);
    for (Path file : found.files()) {
      FileVersion version = FileVersion.of(file);
      if (version != null) {
        versions.put(InputPattern.entry(file), version);
        if (use == Use.READ && Files.isSymbolicLink(file)) {
          Path real = OwnOutputs.real(file);
          log.add(
              new InputPattern(real, "", ""), use, reading(new HashMap<>(Map.of(real, version))));
        }
      }
    }
    log.add(InputPattern.of(found.place(), found.names()), use, reading(versions));
  }

  private Reading reading(Map<Path, FileVersion> files) {
    return new Reading(pipeline, arguments, files);
  }

  @Override
  public void wrote(Collection<String> files) {
    if (declaredAs == null) {
      for (String file : files) {
        if (file.contains("://")) {
          log.writtenAt(file, pipeline);
        } else {
          log.written(Path.of(file), pipeline);
        }
      }
    }
  }
}
