package dev.millrace.engine.planner;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.Connections;
import dev.millrace.engine.file.Schemes;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What transforms and actions can both look up while they plan. */
public abstract class PlanningScope implements Surroundings, LineageNotes.Taker {
  private final Catalog catalog;
  private final CalledFile.Children children;
  private final Supplier<Connections> connections;
  final Binder binder;
  final LineageNotes readings;
  private final PlanningDependencies dependencies;
  private volatile boolean planned;

  /** Whether it runs a file that only the run can tell. */
  protected volatile boolean namesUnknownFile;

  /** The name of the connection that covers an address, if one does. */
  record Covering(@Nullable String name) {}

  /**
   * Each under its name and its class, and what covers each address that planning has asked for.
   */
  final Map<String, Record> connectionsUsed = new ConcurrentHashMap<>();

  /** Starts before the settings are bound with a binder, whose problems are the file's. */
  protected PlanningScope(
      Catalog catalog,
      CalledFile.Children children,
      Supplier<Connections> connections,
      @Nullable Precheck precheck,
      Binder binder) {
    this.catalog = catalog;
    this.children = children;
    this.connections = connections;
    this.binder = binder;
    readings = precheck == null ? LineageNotes.IGNORED : precheck.changes().readings();
    this.dependencies = new PlanningDependencies(precheck, binder);
  }

  @Override
  public final LineageNotes lineageNotes() {
    LineageTracer tracer = dependencies.tracer();
    return tracer == null ? ownNotes() : tracer.notes();
  }

  /** Returns what takes the notes where nobody has asked for lineage. */
  LineageNotes ownNotes() {
    return readings;
  }

  @Override
  public final Path folder() {
    return binder.folder();
  }

  public final PlanningDependencies dependencies() {
    return dependencies;
  }

  @Override
  public final <T> Optional<T> extension(Class<T> point, String name) {
    return catalog.extension(point, name);
  }

  @Override
  public final Storage storage(Location location) {
    Storage storage = storageOfScheme(location.archive());
    if (location.isAddress() && binder.parameters().serverGate() != null) {
      String server = storage.serverOf(location.text());
      storage = GatedStorage.of(storage, () -> connecting(server));
    }
    return location.isInArchive() ? ArchiveFormat.zip(this).over(storage, this) : storage;
  }

  protected Storage storageOfScheme(Location location) {
    return Schemes.storageOf(location, this);
  }

  @Override
  public final Set<String> extensionNames(Class<?> point) {
    return catalog.extensionNames(point);
  }

  @Override
  public final <R extends Record> R connection(String name, Class<R> settings) {
    return settings.cast(
        connectionsUsed.computeIfAbsent(
            name + " as " + settings.getName(), absent -> connections.get().bind(name, settings)));
  }

  @Override
  public final <R extends Record> Optional<R> connectionFor(Location address, Class<R> settings) {
    String key = "for " + address.text();
    Covering covering = (Covering) connectionsUsed.get(key);
    if (covering == null) {
      covering = new Covering(connections.get().nameFor(address).orElse(null));
    }
    // A run may ask for an address in each row.
    if (!planned) {
      connectionsUsed.put(key, covering);
    }
    return Optional.ofNullable(covering.name()).map(name -> connection(name, settings));
  }

  @Override
  public final Map<String, Argument> inheritance() {
    return binder.parameters().inheritance();
  }

  @Override
  public final boolean isSecret(String parameter) {
    return binder.secrets().isSecret(parameter);
  }

  @Override
  public final void inspecting() {
    dependencies.inspecting();
  }

  @Override
  public final void connecting(String server) {
    dependencies.connecting(server);
  }

  @Override
  public final Callee callee(Location file) {
    if (dependencies.includeUnknown() && file.text().contains(Argument.UNKNOWN.text())) {
      binder.secrets().addUnreadFile();
      namesUnknownFile = true;
      throw dependencies.notKnownYet();
    }
    if (!planned) {
      return children.open(file, binder.problems());
    }
    // The file's problems were reported before the run, so nobody would hear of more.
    Problems late = new Problems();
    try {
      return children.open(file, late);
    } catch (Refusal refusal) {
      throw late.all().isEmpty()
          ? refusal
          : new Refusal(file.text(), String.valueOf(new RefusedException(late.all()).getMessage()));
    }
  }

  /** Notes that any further call comes from the run. */
  protected final void endPlanning() {
    planned = true;
  }

  protected final Handover check(Call call, Precheck precheck) {
    return ((CalledFile) call.callee()).check(call, precheck, binder.problems());
  }
}
