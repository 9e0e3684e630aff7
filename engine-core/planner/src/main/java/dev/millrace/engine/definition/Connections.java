package dev.millrace.engine.definition;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.settings.ValueSources;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.engine.yaml.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The connections that a file can name: its own, those of the files that it lists, and the
 * environment's. In an environment, a name that the project has anywhere means only that
 * environment's connection.
 */
public final class Connections {
  /** Read from beside a file that has no {@code connections} key. */
  private static final String USUAL_FILE = "connections.yaml";

  private record Named(Node.Entry entry, Binder binder) {
    WrittenConnection written(@Nullable String environment) {
      return new WrittenConnection(entry, environment, binder.parameters());
    }
  }

  private final Path usualFile;
  private final Binder binder;
  private final Environment environment;
  private final @Nullable Node declared;
  private final Map<String, Named> named = new LinkedHashMap<>();
  private boolean usualFileIsDue;
  private @Nullable Map<String, Named> ofEnvironment;

  /** Takes what stands under a file's key {@code connections}, and that file's binder. */
  Connections(@Nullable Node declared, Binder binder, Environment environment) {
    this.binder = binder.forConnections();
    this.environment = environment;
    this.declared = declared;
    usualFile = binder.folder().resolve(USUAL_FILE);
    usualFileIsDue = declared == null;
    if (declared != null) {
      declared.asList().forEach(this::add);
    }
  }

  public Binder binder() {
    return binder;
  }

  /** They are filled in with this file's parameters, but their paths start at the project. */
  private Map<String, Named> ofEnvironment() {
    if (ofEnvironment == null) {
      Node written = environment.connections();
      ofEnvironment =
          written == null
              ? Map.of()
              : new Connections(
                      written, binder.in(requireNonNull(environment.project).folder()), environment)
                  .named;
    }
    return ofEnvironment;
  }

  /** Returns all that can be named. The environment's take the place of those in files. */
  private Map<String, Named> all() {
    environment.checkUsable();
    if (usualFileIsDue && Files.exists(usualFile)) {
      addFile(usualFile);
    }
    usualFileIsDue = false;
    Map<String, Named> all = new LinkedHashMap<>(named);
    all.putAll(ofEnvironment());
    return all;
  }

  /** Returns the project's environments that have a connection of some name. */
  private List<String> environmentsWith(String name) {
    Project project = environment.project;
    List<String> found = new ArrayList<>();
    for (String other : project == null ? Set.<String>of() : project.environments()) {
      if (namedIn(requireNonNull(project), other).containsKey(name)) {
        found.add(other);
      }
    }
    return found;
  }

  private Map<String, Named> namedIn(Project project, String other) {
    Node written = project.environment(other).connections();
    return written == null
        ? Map.of()
        : new Connections(written, project.binder(new Problems()), environment).named;
  }

  /** Refuses a name that could lead to another system than the environment stands for. */
  private void checkMeaning(String name) {
    String picked = environment.name().orElse(null);
    Named own = named.get(name);
    if (picked == null || own == null) {
      return;
    }
    Named theirs = ofEnvironment().get(name);
    Place place = own.entry().key().place();
    if (theirs == null && !environmentsWith(name).isEmpty()) {
      throw new Refusal(
          name,
          "%s. The one at %s does not stand in for it".formatted(lacking(name, picked), place));
    } else if (theirs != null
        && declared != null
        && declared.scalars().anyMatch(own.entry().key()::equals)) {
      throw new Refusal(
          name,
          "the connection \"%s\" is at %s, and the environment %s has one at %s; remove or rename the first"
              .formatted(name, place, picked, theirs.entry().key().place()));
    }
  }

  private String lacking(String name, String picked) {
    return "the connection \"%s\" is one of %s, and the environment %s needs its own"
        .formatted(name, String.join(" and ", environmentsWith(name)), picked);
  }

  private void add(Node item) {
    try {
      if (item instanceof Node.Mapping) {
        addAll(item, binder);
        return;
      }
      Path file = binder.location(item, "connections").path();
      if (!Files.exists(file)) {
        throw new Refusal("connections takes a file or a map of names, and there is no such file");
      }
      addFile(file);
    } catch (Refusal refusal) {
      binder.report(refusal, item);
    } catch (Invalid reported) {
      // The other items may still be of use.
    }
  }

  private void addFile(Path file) {
    try {
      addAll(YamlReader.read(file, binder.problems()), binder.in(Document.folderOf(file)));
    } catch (RefusedException e) {
      binder.problems().addAll(e.problems());
    }
  }

  private void addAll(Node connections, Binder with) {
    if (connections instanceof Node.Mapping mapping) {
      for (Node.Entry entry : mapping.entries().values()) {
        Named other = named.putIfAbsent(entry.key().text(), new Named(entry, with));
        if (other != null) {
          with.report(
              entry.key(),
              "the connection \"%s\" is named at %s too"
                  .formatted(entry.key().text(), other.entry().key().place()));
        }
      }
    } else if (!connections.isNull()) {
      with.report(connections, "a file of connections is a map, NAME: {url: ...}");
    }
  }

  /** Returns all that is written about connections, without reporting what is not used. */
  private List<Node> written() {
    List<Node> written = new ArrayList<>();
    Stream.of(declared, environment.connections()).filter(Objects::nonNull).forEach(written::add);
    named.values().forEach(each -> written.add(each.entry().value()));
    ofEnvironment().values().forEach(each -> written.add(each.entry().value()));
    if (usualFileIsDue && Files.exists(usualFile)) {
      try {
        written.add(YamlReader.read(usualFile, new Problems()));
      } catch (RefusedException reportedIfItIsUsed) {
        // Then nothing comes from it.
      }
    }
    return written;
  }

  /** Returns the parameters that any of them uses. */
  synchronized Set<String> parameters() {
    return written().stream()
        .flatMap(Node::scalars)
        .flatMap(scalar -> Secrets.namesIn(scalar.text()).stream())
        .collect(Collectors.toSet());
  }

  /**
   * Tells which parameters they use, and which reach a password, since a check may end before it
   * binds them all.
   */
  public synchronized void noteSecrets() {
    for (Node node : written()) {
      binder.secrets().expect(node);
      environment.noteUsedBy(node);
    }
  }

  /** See {@link Surroundings#connection}. */
  public synchronized <R extends Record> R bind(String name, Class<R> settings) {
    Named found = all().get(name);
    if (found == null) {
      throw unknown(name);
    }
    checkMeaning(name);
    Binder about = found.binder().about("connection " + name);
    try {
      Node node = found.entry().value();
      if (!(node instanceof Node.Mapping keys)) {
        // It may be an address with a password, so it is not quoted.
        throw about.report(node, "a connection is a map, such as {url: ...}");
      }
      if (keys.get("url") instanceof Node.Scalar url) {
        binder.secrets().sources().add(ValueSources.Kind.CONNECTION, name, url.place().file(), url);
      }
      return settings.cast(about.settings(node, settings));
    } catch (Invalid reported) {
      throw new Refusal(name, "the connection \"" + name + "\" cannot be used");
    }
  }

  /** Returns the file's own, and then those of each environment. */
  public synchronized List<WrittenConnection> list() {
    all();
    List<WrittenConnection> found = new ArrayList<>();
    named.values().forEach(each -> found.add(each.written(null)));
    Project project = environment.project;
    for (String other : project == null ? Set.<String>of() : project.environments()) {
      namedIn(requireNonNull(project), other)
          .values()
          .forEach(each -> found.add(each.written(other)));
    }
    return found;
  }

  /** Returns the one that a name means, or throws a Refusal. */
  public synchronized WrittenConnection find(String name) {
    Named found = all().get(name);
    if (found == null) {
      throw unknown(name);
    }
    return found.written(
        ofEnvironment().containsKey(name) ? environment.name().orElse(null) : null);
  }

  /** Gives a connection as it is written, if there is one, with the parameters that it sees. */
  public synchronized void visit(String name, BiConsumer<Node, Parameters> visitor) {
    Named found = all().get(name);
    if (found != null) {
      visitor.accept(found.entry().value(), found.binder().parameters());
    }
  }

  /** See {@link Surroundings#connectionFor}. */
  public synchronized Optional<String> nameFor(Location address) {
    TreeMap<String, String> covering = new TreeMap<>();
    for (Named connection : all().values()) {
      String name = connection.entry().key().text();
      String url = urlOf(connection, address.scheme()).replaceFirst("/$", "");
      boolean covers =
          url.contains("://") && address.text().matches("(?s)" + Pattern.quote(url) + "([/?].*)?");
      String other = covers ? covering.put(url, name) : null;
      if (other != null) {
        throw new Refusal(
            address.text(),
            "the connections \"%s\" and \"%s\" have the same url, so either could be meant"
                .formatted(other, name));
      }
    }
    return Optional.ofNullable(covering.lastEntry()).map(Map.Entry::getValue);
  }

  /** One that cannot be filled in is passed over, unless it is plainly of the scheme. */
  private static String urlOf(Named connection, String scheme) {
    Node.Entry url =
        connection.entry().value() instanceof Node.Mapping settings
            ? settings.entries().get("url")
            : null;
    if (url == null || !(url.value() instanceof Node.Scalar written)) {
      return "";
    }
    // Filling in one of another scheme could fetch a secret that the run does not need.
    String start = written.text().split("\\$\\{", 2)[0].toLowerCase(Locale.ROOT);
    if (!start.startsWith(scheme + "://") && !(scheme + "://").startsWith(start)) {
      return "";
    }
    Problems unheard = new Problems();
    Binder with = connection.binder();
    Binder filler =
        written.text().startsWith(scheme + "://")
            ? with.about("connection " + connection.entry().key().text())
            : new Binder(with.parameters().copy(unheard), unheard);
    try {
      return filler.text(written, "url").text();
    } catch (Invalid e) {
      return "";
    }
  }

  private Refusal unknown(String name) {
    if (name.contains(":") || name.contains("=")) {
      return new Refusal(name, "connection takes a name; an address goes in url");
    }
    List<String> others = environmentsWith(name);
    if (!others.isEmpty()) {
      return new Refusal(
          name,
          environment
              .name()
              .map(picked -> lacking(name, picked))
              .orElse(
                  "the connection \"%s\" is an environment's; add --env %s"
                      .formatted(name, String.join(" or --env ", others))));
    }
    Set<String> known = all().keySet();
    String advice =
        known.isEmpty()
            ? "name it under connections, or in " + usualFile
            : Refusal.suggest(name, known);
    return new Refusal(name, "unknown connection " + Failure.quote(name) + "; " + advice);
  }
}
