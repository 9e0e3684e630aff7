package dev.millrace.cli.installation;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.api.ConnectionType;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.command.NamedConnections;
import dev.millrace.api.command.Subject;
import dev.millrace.api.index.IndexEntry;
import dev.millrace.api.run.ContextLoader;
import dev.millrace.api.settings.Secret;
import dev.millrace.cli.reference.PipelineSchema;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.definition.Project;
import dev.millrace.engine.definition.WrittenConnection;
import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.planner.ConnectionScope;
import dev.millrace.engine.plugin.Listing;
import dev.millrace.engine.plugin.Loaded;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads, tests and browses a folder's named connections. */
record LocalNamedConnections(Engine engine, PluginFolders folders) implements NamedConnections {
  private interface Use {
    String of(ConnectionType<Record> type, Record settings, Surroundings scope) throws Exception;
  }

  @Override
  public String types() {
    List<Listing.Extension> types = new ArrayList<>();
    allTypes()
        .forEach(
            (name, type) ->
                types.add(
                    new Listing.Extension(
                        IndexEntry.TRANSFORM,
                        name,
                        Path.of(""),
                        new Loaded<>(type, type.settings()))));
    return PipelineSchema.of(new Listing(types, List.of(), List.of()));
  }

  @SuppressWarnings("unchecked")
  private Map<String, ConnectionType<Record>> allTypes() {
    Map<String, ConnectionType<Record>> types = new TreeMap<>();
    for (String name : folders.extensionNames(ConnectionType.class)) {
      folders.extension(ConnectionType.class, name).ifPresent(type -> types.put(name, type));
    }
    return types;
  }

  private static Optional<Map.Entry<String, ConnectionType<Record>>> typeOf(
      WrittenConnection connection, Map<String, ConnectionType<Record>> types) {
    String url = connection.urlForScheme();
    return types.entrySet().stream().filter(type -> type.getValue().takes(url)).findFirst();
  }

  @Override
  public String list(Subject subject) {
    Options options = SubjectOptions.of(subject).runNoSecretCommands();
    Path folder = OwnOutputs.real(Document.folderOf(subject.file()));
    Problems problems = new Problems();
    List<WrittenConnection> found = List.of();
    Optional<Project> project = Optional.empty();
    try {
      found = engine.connections(subject.file(), options, problems).connections().list();
      project = options.projectFile().flatMap(Project::find);
    } catch (RefusedException e) {
      problems.addAll(e.problems());
    }
    Map<String, ConnectionType<Record>> types = found.isEmpty() ? Map.of() : allTypes();
    return Json.of(
        object(
            "connections", found.stream().map(each -> describe(each, types, folder)).toList(),
            "project",
                project.map(
                    own ->
                        object(
                            "file", relative(own.file(), folder),
                            "environments", List.copyOf(own.environments()))),
            "problems",
                problems.all().stream()
                    .map(problem -> options.secrets().masked(problem.toString()))
                    .toList()));
  }

  private static Map<String, Object> describe(
      WrittenConnection connection, Map<String, ConnectionType<Record>> types, Path folder) {
    Map<String, Object> variables = new TreeMap<>();
    for (String name : connection.variables()) {
      variables.put(
          name, Grants.holds(name) ? "held" : System.getenv(name) != null ? "set" : "unset");
    }
    // Location.withoutSecrets would leave the login and the properties of a JDBC address.
    String url = connection.url();
    for (String secret : Secret.inAddress(url)) {
      url = url.replace(secret, Secret.MASK);
    }
    return object(
        "name", connection.entry().key().text(),
        "type", typeOf(connection, types).map(Map.Entry::getKey),
        "address",
            url.replaceFirst("(?s)[?;].*", "").replaceFirst("(?s)(//|:)[^:]*(:[^/]*)?@", "$1"),
        "file", relative(Path.of(connection.entry().key().place().file()), folder),
        "environment", connection.environment(),
        "variables", variables);
  }

  private static String relative(Path file, Path folder) {
    return folder.relativize(OwnOutputs.real(file)).toString().replace('\\', '/');
  }

  @Override
  public String test(Choice connection) {
    return use(connection, ConnectionType::test);
  }

  @Override
  public String tables(Choice connection) {
    return use(
        connection,
        (type, settings, scope) ->
            Json.of(
                type.tables(settings).stream()
                    .map(
                        each ->
                            object(
                                "name", each.name(), "schema", each.schema(), "view", each.view()))
                    .toList()));
  }

  @Override
  public String columns(Choice connection, String table) {
    return use(
        connection,
        (type, settings, scope) ->
            Json.of(
                type.columns(settings, table).stream()
                    .map(each -> object("name", each.name(), "type", each.type()))
                    .toList()));
  }

  private String use(Choice choice, Use use) {
    Options options = SubjectOptions.of(choice.subject());
    choice.secrets().forEach(options::secretVariable);
    Problems problems = new Problems();
    try {
      ConnectionScope scope = engine.connections(choice.subject().file(), options, problems);
      ConnectionType<Record> type =
          typeOf(scope.connections().find(choice.name()), allTypes())
              .orElseThrow(() -> new Refusal("no plugin can test a connection with such a url"))
              .getValue();
      try (ContextLoader unused = new ContextLoader(type.getClass().getClassLoader())) {
        return use.of(type, scope.connection(choice.name(), type.settings()), scope);
      }
    } catch (Exception e) {
      // The problems say why a connection "cannot be used".
      String cause =
          problems.count() > 0
              ? problems.all().stream()
                  .map(
                      problem ->
                          problem.message().replace("connection " + choice.name() + ": ", ""))
                  .collect(Collectors.joining("; "))
              : Objects.requireNonNullElse(e.getMessage(), e.toString());
      throw new Refusal(options.secrets().masked(cause));
    }
  }

  @Override
  public void hold(String variable, String secret) {
    Grants.hold(variable, secret);
  }

  @Override
  public void allow(Path file, List<String> servers) {
    Grants.allow(file, servers);
  }
}
