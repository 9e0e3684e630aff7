package dev.millrace.engine.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.millrace.api.action.EarlierInputs;
import dev.millrace.api.file.Listings.Found;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.file.InputPattern.Route;
import dev.millrace.engine.file.LoggedInput.Reading;
import dev.millrace.engine.file.LoggedInput.Use;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The inputs of all the pipelines under one outermost file, and the files that they found. */
public final class InputLog implements EarlierInputs {
  private static final int FORMAT = 2;
  private static final String HELD_BACK = "it does not count as loaded";

  /** What a check on this thread stands for, if it takes the place of a run. */
  private static final ThreadLocal<@Nullable Use> CHECKING = new ThreadLocal<>();

  private final Map<Path, List<LoggedInput>> byBase = new HashMap<>();
  final AddressKeys keys = new AddressKeys();

  /** The schemes of the inputs. No server of another is asked about a file. */
  private final Set<String> schemes = ConcurrentHashMap.newKeySet();

  /** The bases of the inputs at addresses, by their names, through which outputs are looked at. */
  private final Map<Path, Site> sites = new ConcurrentHashMap<>();

  /** The new files that this run has kept for the next, by their paths or keys as written. */
  private final Set<Path> heldBack = ConcurrentHashMap.newKeySet();

  private record Site(String address, Storage storage) {}

  /** Returns the listener for a pipeline that is planned in order to run. */
  public PipelineInputs ofRun(String pipeline, Map<String, Argument> arguments) {
    return new InputRecorder(this, pipeline, arguments, null);
  }

  /** Returns the listener for a pipeline that is only checked. */
  public PipelineInputs ofCheck(String pipeline, Map<String, Argument> arguments) {
    Use use = CHECKING.get();
    return use == null ? PipelineInputs.IGNORED : new InputRecorder(this, pipeline, arguments, use);
  }

  /** Does the check of actions that a restart skips, and notes their inputs. */
  public void skipping(Runnable check) {
    checkAs(Use.SKIPPED, check);
  }

  /** Does the check of a pipeline that another engine is about to run, and notes its files. */
  public void runningElsewhere(Runnable check) {
    checkAs(Use.READ, check);
  }

  private void checkAs(Use use, Runnable check) {
    Use before = CHECKING.get();
    CHECKING.set(use);
    try {
      check.run();
    } finally {
      CHECKING.set(before);
    }
  }

  @Override
  public void list(String reader, Location place, Storage storage) throws IOException {
    PipelineInputs recorder = ofRun(reader, Map.of());
    if (place.isAddress()) {
      recorder.listedAt(place, storage, place.matches(storage));
    } else {
      recorder.listed(new Found(place, "", place.matches()));
    }
  }

  /** Notes a file that does not count as loaded, whatever has read it. */
  public void holdBack(String file) {
    heldBack.add(
        file.contains("://") ? AddressKeys.asWritten(file) : InputPattern.entry(Path.of(file)));
  }

  @Override
  public synchronized Optional<String> reasonToLeave(Path file, boolean named) {
    if (!heldBack.isEmpty() && heldBack.contains(InputPattern.entry(file))) {
      return Optional.of(HELD_BACK);
    }
    List<LoggedInput> inputs = matching(file);
    FileVersion now = inputs.isEmpty() ? null : FileVersion.of(file);
    if (inputs.isEmpty() || (now == null && Files.exists(file, NOFOLLOW_LINKS))) {
      return Optional.empty();
    }
    return reasonToLeave(inputs, InputPattern.entry(file), now, named);
  }

  @Override
  public Optional<String> reasonToLeave(Storage storage, String address, boolean named)
      throws IOException {
    if (heldBack.contains(AddressKeys.asWritten(address))) {
      return Optional.of(HELD_BACK);
    }
    List<LoggedInput> inputs = matching(storage, address);
    Entry now = inputs.isEmpty() ? null : storage.stat(address).orElse(null);
    return now == null
        ? Optional.empty()
        : reasonToLeave(inputs, keys.entry(storage, address), FileVersion.of(now), named);
  }

  private synchronized Optional<String> reasonToLeave(
      List<LoggedInput> inputs, Path entry, @Nullable FileVersion now, boolean named) {
    // Once a pipeline reads a file, it no longer matters what a listing saw.
    Use surest = inputs.stream().map(input -> input.use).sorted().findFirst().orElseThrow();
    return inputs.stream()
        .filter(input -> input.use == surest)
        .flatMap(input -> input.reasonToLeave(entry, now, named).stream())
        .findFirst();
  }

  @Override
  public void cleared(Path file) {
    clear(matching(file));
  }

  @Override
  public void cleared(Storage storage, String address) throws IOException {
    clear(matching(storage, address));
  }

  private synchronized void clear(List<LoggedInput> inputs) {
    inputs.forEach(input -> input.cleared = true);
  }

  private synchronized List<LoggedInput> matching(Path file) {
    return byBase.isEmpty() ? List.of() : matching(InputPattern.routes(file));
  }

  private List<LoggedInput> matching(Storage storage, String address) throws IOException {
    return schemes.contains(schemeOf(AddressKeys.asWritten(address)))
        ? matching(keys.routes(storage, address, keys.entry(storage, address)))
        : List.of();
  }

  private synchronized List<LoggedInput> matching(Collection<Route> routes) {
    List<LoggedInput> found = new ArrayList<>();
    for (Route route : routes) {
      for (LoggedInput input : byBase.getOrDefault(route.base(), List.of())) {
        if (input.pattern.fits(route.relative())) {
          found.add(input);
        }
      }
    }
    return found;
  }

  private static String schemeOf(Path key) {
    return key.getName(0).toString().toLowerCase(Locale.ROOT);
  }

  private List<LoggedInput> at(Path base) {
    if (AddressKeys.isKey(base)) {
      schemes.add(schemeOf(base));
    }
    return byBase.computeIfAbsent(base, absent -> new ArrayList<>(1));
  }

  synchronized void add(InputPattern pattern, Use use, Reading reading) {
    List<LoggedInput> inputs = at(pattern.base());
    LoggedInput input =
        inputs.stream()
            .filter(each -> each.use == use && each.pattern.equals(pattern))
            .findFirst()
            .orElse(null);
    if (input == null) {
      input = new LoggedInput(pattern, use);
      inputs.add(input);
    }
    input.add(reading);
    if (use == Use.READ && pattern.glob().isEmpty()) {
      matching(Route.allTo(pattern.base()))
          .forEach(other -> other.feedsPipelines |= other.use == Use.LISTED);
    }
  }

  synchronized void written(Path file, String pipeline) {
    for (LoggedInput input : matching(file)) {
      FileVersion version = FileVersion.of(file);
      if (version != null) {
        input.written(file, version, pipeline);
      }
    }
  }

  /** Notes the base of an input at an address. */
  void reaches(String base, Storage storage) {
    sites.put(AddressKeys.asWritten(base), new Site(base, storage));
  }

  void passedOver(Storage storage, String address, String pipeline) throws IOException {
    boolean remote = address.contains("://");
    List<LoggedInput> inputs = remote ? matching(storage, address) : matching(Path.of(address));
    if (!inputs.isEmpty()) {
      Path entry = remote ? keys.entry(storage, address) : InputPattern.entry(Path.of(address));
      synchronized (this) {
        inputs.forEach(input -> input.passedOver(entry, pipeline));
      }
    }
  }

  /** An output has only its name, so it is reached by the login of an input above it. */
  void writtenAt(String name, String pipeline) {
    for (Route route : Route.allTo(AddressKeys.asWritten(name))) {
      Site site = sites.get(route.base());
      if (site != null) {
        String below = route.relative().toString();
        try {
          written(site.storage(), site.address() + (below.isEmpty() ? "" : "/") + below, pipeline);
        } catch (IOException soItStays) {
          // Nor is a server that fails waited for again.
          sites.remove(route.base());
        }
        return;
      }
    }
  }

  private void written(Storage storage, String address, String pipeline) throws IOException {
    List<LoggedInput> inputs = matching(storage, address);
    Entry now = inputs.isEmpty() ? null : storage.stat(address).orElse(null);
    if (now != null) {
      Path entry = keys.entry(storage, address);
      synchronized (this) {
        inputs.forEach(input -> input.written(entry, FileVersion.of(now), pipeline));
      }
    }
  }

  /** Returns whether there is nothing to {@linkplain #writeTo write}. */
  public synchronized boolean isEmpty() {
    return used().isEmpty();
  }

  private List<LoggedInput> used() {
    return byBase.values().stream()
        .flatMap(List::stream)
        .filter(input -> input.use != Use.SKIPPED)
        .toList();
  }

  /** Writes it for a restart. */
  public synchronized void writeTo(DataOutput out) throws IOException {
    List<LoggedInput> inputs = used();
    out.writeInt(FORMAT);
    out.writeInt(inputs.size());
    for (LoggedInput input : inputs) {
      input.writeTo(out);
    }
  }

  /** Takes on, before the run, what an earlier one has written: all of it, or nothing. */
  public synchronized void readFrom(DataInput in) throws IOException {
    List<LoggedInput> inputs = new ArrayList<>();
    for (int left = in.readInt() == FORMAT ? in.readInt() : 0; left > 0; left--) {
      inputs.add(LoggedInput.readFrom(in));
    }
    inputs.forEach(input -> at(input.pattern.base()).add(input));
  }
}
