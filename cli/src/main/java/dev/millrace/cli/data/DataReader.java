package dev.millrace.cli.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Transform;
import dev.millrace.api.file.Location;
import dev.millrace.api.profile.InputFormat;
import dev.millrace.api.profile.TableProfile;
import dev.millrace.cli.display.TerminalText;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.Sample;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.ExtendedCatalog;
import dev.millrace.engine.settings.Shape;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.RefusedException;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some data with the input that reads it, in a pipeline that has no file. */
public final class DataReader implements Closeable {
  static final String READ = "read";

  /** Ends a message that names a setting. */
  public static final String HOW_TO_SET = "\nGive a setting as --with NAME=VALUE.";

  private final Catalog catalog;
  private final Engine engine;
  private final Options options;
  private final DataRequest request;
  private final @Nullable StoredStream stored;
  private final @Nullable String location;
  private final Map<String, Object> given;
  private @Nullable FirstBytes start;
  private boolean keepsPipe;

  final String type;
  final InputFormat format;

  /** As a pipeline has them. */
  final Map<String, Object> settings = new LinkedHashMap<>();

  /**
   * Chooses the input.
   *
   * @param temporaryFolder where a pipe's bytes are kept
   * @throws RefusedException if there is none, or the data cannot be found
   */
  public DataReader(DataRequest request, Catalog catalog, Options options, Path temporaryFolder)
      throws IOException {
    this.request = request;
    this.catalog = catalog;
    this.options = options;
    engine = new Engine(catalog);
    given = request.settings();
    String named = request.location();
    stored = named == null ? null : openIfPipe(named, temporaryFolder);
    location = stored != null ? "-" : named;
    InputFormats formats = new InputFormats(catalog);
    type = formats.choose(request, this::firstBytes);
    format = formats.of(type);
    if (location != null) {
      settings.put(format.locationSetting(), PipelineText.literal(location));
    }
    if (request.connection() != null) {
      settings.put("connection", PipelineText.literal(request.connection()));
    }
    if (request.part() != null) {
      String setting =
          format
              .partSetting()
              .orElseThrow(
                  () ->
                      DataRequest.refusal(
                          "this data has no sheets or tables, so it takes no second name; for several files, put a glob in quotes"));
      settings.put(setting, PipelineText.literal(request.part()));
    }
    given.forEach(
        (name, value) -> {
          if (settings.put(name, value) != null) {
            throw DataRequest.refusal(
                "the setting " + name + " is given twice; leave out its --with");
          }
        });
  }

  private @Nullable StoredStream openIfPipe(String name, Path folder) throws IOException {
    Path path = request.folder().resolve(name);
    if (name.equals("-")) {
      return new StoredStream(new FileInputStream(FileDescriptor.in).getChannel(), folder);
    } else if (!Files.exists(path) || Files.isRegularFile(path) || Files.isDirectory(path)) {
      return null;
    }
    return new StoredStream(FileChannel.open(path), folder);
  }

  /** Says that the data will be read more than once, so that all of a pipe must be kept. */
  public void keepPipe() {
    keepsPipe = true;
  }

  private FirstBytes firstBytes() {
    if (start == null) {
      start = look(new FirstBytes());
    }
    return start;
  }

  public String type() {
    return type;
  }

  public InputFormat format() {
    return format;
  }

  /** Returns a file's sheets or tables, or none if it must first be said how to open it. */
  public List<String> parts() {
    try {
      return location == null ? List.of() : look(new FileParts(format)).found();
    } catch (RefusedException e) {
      if (format.takesConnection()) {
        // Without a table, its input would only ask for one.
        throw e;
      }
      return List.of();
    }
  }

  /** Returns a source that has looked at the file while it was planned. */
  private <T extends Transform<FirstBytes.Settings>> T look(T source) {
    Map<String, Object> with = new LinkedHashMap<>(given);
    with.keySet().retainAll(Set.of("headers", "timeout"));
    with.put("file", PipelineText.literal(requireNonNull(location)));
    Engine looking = new Engine(new ExtendedCatalog(catalog, FirstBytes.TYPE, source));
    return with(
        PipelineText.of(FirstBytes.TYPE, with, Map.of()),
        true,
        () -> {
          looking.check(request.pipeline(), options);
          return source;
        });
  }

  public Sample preview(int rows) {
    return with(
        PipelineText.of(type, settings, Map.of()),
        keepsPipe,
        () -> engine.previewStrictly(request.pipeline(), options, READ, rows));
  }

  /** Describes the data. An empty file has no rows and no columns, though its input refuses it. */
  public Profile profile(int commonest) {
    Map<String, Object> with = new LinkedHashMap<>(settings);
    Map<String, Object> origin = new LinkedHashMap<>();
    if (format.parsesText() && !with.containsKey("origin")) {
      if (isGlob()) {
        origin.put("file", "\0file");
      }
      origin.put("line", "\0line");
      with.put("origin", origin);
    }
    if (stored != null) {
      // After a refusal, the start of a pipe may be gone.
      firstBytes();
    }
    Map<String, Object> formats = new LinkedHashMap<>();
    request.formats().forEach((column, each) -> formats.put(column, Map.of("format", each)));
    Map<String, Object> stated = new LinkedHashMap<>(given);
    stated.putIfAbsent("fields", formats);
    try {
      return profile(
          PipelineText.of(type, with, Map.of()),
          new Profile.Request(commonest, stated, origin.size(), true));
    } catch (RefusedException e) {
      if (format.parsesText() && given.isEmpty() && location != null && isEmpty()) {
        return new Profile(TableProfile.EMPTY, List.of(), Optional.empty(), Optional.empty());
      }
      throw e;
    }
  }

  private boolean isEmpty() {
    try {
      return firstBytes().isEmpty();
    } catch (RefusedException tellsLessThanTheInputs) {
      return false;
    }
  }

  Profile profile(String pipeline, Profile.Request wanted) {
    return with(
        pipeline, keepsPipe, () -> engine.profile(request.pipeline(), options, READ, wanted));
  }

  boolean isGlob() {
    Location where = new Location(requireNonNullElse(location, ""), request.folder());
    return where.isGlob();
  }

  /** Returns whether a profile is of one row that seems to wrap the real ones. */
  public boolean mayWrapRows(Profile profile) {
    return request.part() == null
        && format.parsesText()
        && format.partSetting().filter(setting -> !given.containsKey(setting)).isPresent()
        && profile.table().rows() == 1
        && profile.table().columns().stream().anyMatch(column -> column.field().hints().json());
  }

  /** Returns lines that name the settings which may make a profile's bad rows good. */
  public List<String> advice(Profile profile) {
    Shape.Group all = Shape.ofRecord(catalog.transform(type).settings());
    return SettingAdvice.of(profile, all.settings(), given.keySet());
  }

  private <T> T with(String pipeline, boolean readsAgain, Supplier<T> work) {
    options.draft(request.preamble() + pipeline);
    if (stored != null) {
      options.standardInput(stored.open(readsAgain));
    }
    try {
      return work.get();
    } catch (RefusedException e) {
      throw new RefusedException(e.problems().stream().map(this::reworded).toList());
    }
  }

  /** The user has written no pipeline, so its lines and its transform's name mean nothing. */
  private Problem reworded(Problem problem) {
    boolean own = problem.place().file().equals(request.pipeline().toString());
    return new Problem(
        own ? new Place("millrace", 0) : problem.place(), reworded(problem.message()));
  }

  /** Returns a message about the pipeline as one about the command line. */
  public String reworded(String message) {
    String bare = options.secrets().masked(message).replaceFirst("^" + READ + "( failed)?: ", "");
    return TerminalText.escaped(bare) + (bare.contains("`") ? HOW_TO_SET : "");
  }

  @Override
  public void close() throws IOException {
    if (stored != null) {
      stored.close();
    }
  }
}
