package dev.millrace.soak;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Report;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.fixtures.storage.S3Server;
import dev.millrace.fixtures.storage.SshServer;
import dev.millrace.fixtures.web.WebServer;
import dev.millrace.soak.Store.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Store}s of one run: it fills them, and checks what has become of them. Files are
 * written and read back by runs with no fault, and tables are read through JDBC.
 */
final class StoreSite implements AutoCloseable {
  private static final int PAGE_ROWS = 500;

  /**
   * A store that the pipeline writes.
   *
   * @param before its rows at first, or null if it is not there yet
   */
  record Written(Store store, @Nullable List<Row> before, boolean appends, List<Row> rows) {}

  private final Engine engine;
  private final Path scratch;
  private final Path disk;
  private final RandomPipeline pipeline;
  private final Map<Place, String> addresses = new EnumMap<>(Place.class);
  private final Map<Place, String> connections = new EnumMap<>(Place.class);
  private final Map<Place, TestDatabase> databases = new EnumMap<>(Place.class);
  private final Map<Store, @Nullable List<Row>> held = new HashMap<>();
  private @Nullable WebServer web;
  private boolean killed;

  StoreSite(Engine engine, Path folder, RandomPipeline pipeline) throws IOException {
    this.engine = engine;
    this.pipeline = pipeline;
    scratch = Files.createDirectory(folder.resolve("scratch")).toAbsolutePath();
    disk = Files.createDirectory(folder.resolve("stores")).toAbsolutePath();
    addresses.put(Place.DISK, disk.toString());
    held.putAll(pipeline.read);
    pipeline.written.forEach(output -> held.put(output.store(), output.before()));
  }

  static boolean hasSftp() {
    return Files.isExecutable(Path.of("/usr/sbin/sshd"));
  }

  /** Opens the servers and fills the stores. Returns what goes before a pipeline's transforms. */
  String open() throws IOException {
    for (Store store : held.keySet()) {
      if (!addresses.containsKey(store.place()) && !connections.containsKey(store.place())) {
        open(store.place());
      }
    }
    Graph graph = new Graph(new Dice(0));
    for (Map.Entry<Store, @Nullable List<Row>> each : held.entrySet()) {
      Store store = each.getKey();
      List<Row> rows = each.getValue();
      if (rows != null) {
        Files.writeString(scratch.resolve(store.name()), Row.HEADER + Row.lines(rows));
        String from = graph.addPlain("csv-input", "file: " + store.name() + ", " + Row.TYPES);
        if (store.isTable() && pipeline.read.containsKey(store)) {
          from = graph.addPlain("sequence", "field: n", from);
        }
        graph.addPlain(store.outputType(), store.outputSettings(false), from);
      }
    }
    run(graph);
    return preamble();
  }

  private void open(Place place) throws IOException {
    if (place.product != null) {
      TestDatabase database = place.product.create(scratch);
      databases.put(place, database);
      connections.put(place, "{" + database.settings() + "}");
    } else if (place == Place.S3) {
      S3Server server = S3Server.shared();
      addresses.put(place, server.newBucket().replaceAll("/$", ""));
      connections.put(
          place,
          "{url: '%s', endpoint: '%s', region: %s, access-key-id: %s, secret-access-key: %s}"
              .formatted(
                  addresses.get(place),
                  server.endpoint(),
                  S3Server.REGION,
                  S3Server.ACCESS_KEY,
                  S3Server.SECRET_KEY));
    } else if (place == Place.SFTP) {
      SshServer server = SshServer.shared();
      addresses.put(place, server.url() + disk.toRealPath());
      connections.put(place, server.connection(server.port()));
    } else {
      web = WebServer.plain(this::answer);
      addresses.put(Place.DOWNLOAD, web.url() + "/file");
      addresses.put(Place.SERVICE, web.url() + "/pages");
    }
  }

  private WebServer.Answer answer(WebServer.Received request) throws IOException {
    Path file = disk.resolve(request.path().split("/", -1)[2]);
    if (request.path().startsWith("/file")) {
      return WebServer.Answer.of(200, "application/octet-stream", Files.readAllBytes(file));
    }
    List<String> rows = Files.readAllLines(file);
    String asked = request.query("from");
    int from = asked == null ? 0 : Integer.parseInt(asked);
    int to = Math.min(rows.size(), from + PAGE_ROWS);
    WebServer.Answer page =
        WebServer.Answer.json("[" + String.join(",", rows.subList(from, to)) + "]");
    return to == rows.size() ? page : page.with("Link", "<?from=" + to + ">; rel=next");
  }

  private String preamble() {
    return addresses.entrySet().stream()
            .map(each -> each.getKey().name() + ": '" + each.getValue() + "'")
            .collect(joining(", ", "parameters: {", "}\n"))
        + connections.entrySet().stream()
            .map(each -> each.getKey() + ": " + each.getValue())
            .collect(joining(", ", "connections: {", "}\n"));
  }

  private void run(Graph graph) throws IOException {
    if (!graph.isEmpty()) {
      Path file = Files.writeString(scratch.resolve("p.yaml"), preamble() + graph.yaml());
      Report report = LibraryTrial.end(engine.plan(file, new Options()).start());
      Broken.unless(report.succeeded(), "a store cannot be used: " + report.failure());
    }
  }

  /** Checks that all is published or nothing, and that nothing else is left. */
  void check(boolean published) throws IOException {
    Set<String> expected = new TreeSet<>();
    for (Written output : pipeline.written) {
      if (published) {
        held.put(output.store(), after(output));
      }
      Site.compare(
          output.store().name(),
          contentOf(output.store()),
          textOf(output.store(), held.get(output.store())));
    }
    held.forEach(
        (store, rows) -> {
          if (rows != null && !store.isTable()) {
            expected.add(store.fileName());
          }
        });
    Set<String> found = fileNames();
    if (killed) {
      // What a killed run has staged on a server stays until it is old.
      found.removeIf(name -> name.contains(".millrace-"));
    }
    Broken.unless(found.equals(expected), "the stores are " + found + ", not " + expected);
    String bucket = addresses.get(Place.S3);
    Broken.unless(
        killed || bucket == null || S3Server.shared().uploads(bucket).isEmpty(),
        "an upload is left");
  }

  /** Checks that each is as it was or whole. */
  void checkAfterKill() throws IOException {
    killed = true;
    for (Written output : pipeline.written) {
      Store store = output.store();
      String found = contentOf(store);
      // MariaDB commits the making of a table by itself.
      if (found.equals(textOf(store, List.of())) && store.place() == Place.MARIADB) {
        held.putIfAbsent(store, List.of());
      }
      if (!found.equals(textOf(store, held.get(store)))) {
        held.put(store, after(output));
        Site.compare(store.name(), found, textOf(store, held.get(store)));
      }
    }
  }

  private List<Row> after(Written output) {
    List<Row> before = held.get(output.store());
    return before == null || !output.appends()
        ? output.rows()
        : Stream.concat(before.stream(), output.rows().stream()).toList();
  }

  private static String textOf(Store store, @Nullable List<Row> rows) {
    if (rows == null) {
      return "absent";
    }
    return store.isTable()
        ? inOrder(rows.stream().map(row -> row.id() + "|" + row.k() + "|" + row.t()))
        : Row.HEADER + Row.lines(rows);
  }

  private static String inOrder(Stream<String> rows) {
    return rows.sorted().collect(joining("\n"));
  }

  private String contentOf(Store store) throws IOException {
    if (store.isTable()) {
      TestDatabase database = requireNonNull(databases.get(store.place()));
      try {
        return inOrder(database.query("select id, k, t from " + store.name()).stream());
      } catch (IllegalStateException noTable) {
        return textOf(store, null);
      }
    } else if (!fileNames().contains(store.fileName())) {
      return textOf(store, null);
    }
    Graph graph = new Graph(new Dice(0));
    graph.addPlain(
        "csv-output", "file: back.csv", graph.addPlain(store.inputType(), store.inputSettings()));
    run(graph);
    return Files.readString(scratch.resolve("back.csv"));
  }

  private Set<String> fileNames() throws IOException {
    Set<String> names = new TreeSet<>(List.of(requireNonNull(disk.toFile().list())));
    String bucket = addresses.get(Place.S3);
    if (bucket != null) {
      names.addAll(S3Server.shared().keys(bucket));
    }
    return names;
  }

  /** Returns what to count the run under. */
  Set<String> seen() {
    List<String> seen = new ArrayList<>();
    pipeline.read.keySet().forEach(store -> store.traits().forEach(it -> seen.add("read " + it)));
    pipeline.written.forEach(
        output -> output.store().traits().forEach(it -> seen.add("wrote " + it)));
    return new TreeSet<>(seen);
  }

  @Override
  public void close() {
    databases.values().forEach(TestDatabase::close);
    if (web != null) {
      web.close();
    }
  }
}
