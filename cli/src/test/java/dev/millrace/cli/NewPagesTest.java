package dev.millrace.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.fixtures.web.WebServer;
import dev.millrace.fixtures.web.WebServer.Answer;
import dev.millrace.fixtures.web.WebServer.Received;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An incremental http-input, before a table that appends. */
class NewPagesTest {
  private static final String FIELDS = "fields: {id: integer, at: instant}, ";

  private volatile Function<Received, Answer> service = request -> Answer.json("[]");
  private final WebServer server = WebServer.plain(request -> service.apply(request));

  @TempDir Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  private String reading(String settings) {
    return NightlyLoad.yaml("http-input", "url: '" + server.url() + "/items', " + settings);
  }

  /** Takes rows such as {@code 1@10:00}, with a time on one day or none. */
  private static Answer rows(String rows) {
    return Answer.json(
        Stream.of(rows.split(" ", -1))
            .filter(row -> !row.isEmpty())
            .map(row -> row.replaceFirst("@(.+)", ",\"at\":\"2024-03-01T$1:00Z\""))
            .map(row -> "{\"id\":" + row + "}")
            .collect(joining(",", "[", "]")));
  }

  private String after(String rows, String yaml) {
    service = request -> rows(rows);
    return new NightlyLoad(folder).run(yaml);
  }

  private Received last() {
    return server.requests().get(server.requests().size() - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {FIELDS, ""})
  void tiesNullsAndLateRowsAreTakenOnceInAnyOrder(String fields) {
    String load =
        reading(fields + "origin: {line: line}, incremental: {cursor: at, look-back: 10m}");
    after("2@10:00 1@09:00 9", load);

    assertThat(after("5@11:00 4@09:55 3@10:00 2@10:00 1@09:00 9", load)).isEqualTo("1 2 3 4 5 9");
    assertThat(after("", load)).isEqualTo("1 2 3 4 5 9");
    assertThat(after("9 8 5@11:00", load)).isEqualTo("1 2 3 4 5 8 9");
    assertThat(last().target()).isEqualTo("/items");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          instant   | "2024-03-01T10:00:00.120+02:00" | 0   | 2024-03-01T10:00:00.120+02:00
          instant   | "2024-03-01T00:05:00.000Z"      | 10m | 2024-02-29T23:55:00.000Z
          timestamp | "2024-03-01 10:00:00"           | 1h  | 2024-03-01 09:00:00
          text      | "2024-03-01T10:00:00+0530"      | 1s  | 2024-03-01T09:59:59+0530
          text      | "a&b c"                         | 0   | a&b c
          integer   | 1709287200                      | 60  | 1709287140
          date      | "2024-03-01"                    | 1d  | 2024-02-29
          {type: date, format: dd/MM/yyyy} | "01/03/2024" | 1d | 29/02/2024
          """)
  void theBoundIsSentAsTheServiceSpellsIt(String type, String json, String back, String sent) {
    String load =
        reading(
            "fields: {id: integer, at: %s}, incremental: {cursor: at, parameter: since, look-back: %s}"
                .formatted(type, back));
    service = request -> Answer.json("[{\"id\": 1, \"at\": " + json + "}]");
    new NightlyLoad(folder).run(load);
    assertThat(last().query("since")).isNull();

    assertThat(new NightlyLoad(folder).run(load)).isEqualTo("1");
    assertThat(last().query("since")).isEqualTo(sent);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void inputsThatGuessTheirFieldsLoadIntoAServerNightAfterNight(Product product)
      throws IOException {
    NightlyLoad night = new NightlyLoad(folder);
    try (TestDatabase database = product.create(folder)) {
      String yaml =
          """
          transforms:
            csv: {type: csv-input, with: {file: in/*.csv, incremental: true}}
            json: {type: json-input, with: {file: in/*.json, incremental: true}}
            web: {type: http-input, with: {url: '%s', incremental: id}}
            a: {type: table-output, from: csv, with: {%2$s, table: a, create: true}}
            b: {type: table-output, from: json, with: {%2$s, table: b, create: true}}
            c: {type: table-output, from: web, with: {%2$s, table: c, create: true}}
          """
              .formatted(server.url(), database.settings());
      for (String id : List.of("1", "2", "2")) {
        night.write("in/" + id + ".csv", "id\n" + id + "\n");
        night.write("in/" + id + ".json", "[{\"id\": " + id + "}]");
        service = request -> rows(id);
        assertThat(night.plan(yaml).run().failure()).isEmpty();
      }

      for (String table : List.of("a", "b", "c")) {
        assertThat(database.query("select id from " + table + " order by 1"))
            .containsExactly("1", "2");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Wed, 03 Jan 2024 10:00:00 GMT | Thu | do not sort",
        "INV-10 | INV-9 | comes before"
      })
  void textThatDoesNotRiseFailsTheRun(String one, String other, String why) {
    service = request -> Answer.json("[{\"at\": \"%s\"}, {\"at\": \"%s\"}]".formatted(one, other));

    assertThat(new NightlyLoad(folder).failure(reading("fields: {at: text}, incremental: at")))
        .contains(one, why);
  }

  @Test
  void aGuessFetchesOnlyFromThePositionAndOnlyOnce() {
    String load = reading("incremental: {cursor: at, parameter: since}");
    after("1@10:00", load);

    assertThat(after("1@10:00 2@11:00", load)).isEqualTo("1 2");
    assertThat(server.requests()).hasSize(2);
    assertThat(last().query("since")).isEqualTo("2024-03-01T09:50:00Z");
  }

  @Test
  void theBoundMayGoInTheBodyOrAHeaderAndInATemplate() {
    after(
        "", reading(FIELDS + "body: {}, incremental: {cursor: id, start: 5, parameter: ids.from}"));
    assertThat(last().body()).isEqualTo("{\"ids\":{\"from\":5}}");

    after(
        "",
        reading(
            FIELDS
                + "incremental: {cursor: id, start: 5, parameter: Filter, in: header, template: 'id ge {}'}"));
    assertThat(last().header("Filter")).isEqualTo("id ge 5");
  }

  @Test
  void aFailureOnALaterPageKeepsTheOldPosition() {
    String load =
        reading(FIELDS + "pages: {page: p, start: 1}, incremental: {cursor: at, parameter: since}");
    service = request -> rows("1".equals(request.query("p")) ? "1@09:00" : "");
    new NightlyLoad(folder).run(load);
    service = request -> "1".equals(request.query("p")) ? rows("3@11:00") : Answer.json(403, "{}");
    new NightlyLoad(folder).failure(load);
    List<String> pages = List.of("3@11:00", "2@10:00 1@09:00", "");
    service = request -> rows(pages.get(Integer.parseInt(String.valueOf(request.query("p"))) - 1));

    assertThat(new NightlyLoad(folder).run(load)).isEqualTo("1 2 3");
    assertThat(last().query("since")).isEqualTo("2024-03-01T08:50:00Z");
  }

  @Test
  void aNewKeyKeepsThePositionAndIsNotStored() {
    after("1@09:00", reading(FIELDS + "query: {api_key: swordfish}, incremental: id"));

    assertThat(after("1@09:00 2", reading(FIELDS + "query: {api_key: other}, incremental: id")))
        .isEqualTo("1 2");
    assertThat(new NightlyLoad(folder).query("select content from millrace_positions"))
        .contains("/items")
        .doesNotContain("api_key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"instant", "text"})
  void aRowThatComesMinutesLateIsTakenByDefault(String type) {
    String load = reading("fields: {id: integer, at: %s}, incremental: at".formatted(type));
    after("1@10:00", load);

    assertThat(after("1@10:00 2@09:51 3@09:49", load)).isEqualTo("1 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "headers: {X-Tenant: '${T}', X-Custom: '${TOKEN}'}",
        "query: {project_key: '${T}', key: '${TOKEN}'}",
        "connection: service"
      })
  void anotherTenantIsNoticedAndANewTokenIsNot(String settings) throws IOException {
    NightlyLoad night = new NightlyLoad(folder);
    night.write(
        "connections.yaml",
        "service: {url: '%s', user: '${T}', password: '${TOKEN}'}".formatted(server.url() + "/it"));
    String load =
        "parameters: {T: northwind, TOKEN: swordfish}\n"
            + reading(FIELDS + settings + ", incremental: at");
    after("1@10:00", load);

    assertThat(after("1@10:00 2@11:00", load.replace("swordfish", "halibuts"))).isEqualTo("1 2");
    assertThat(night.failure(load.replace("northwind", "southwind"))).contains("another value");
    assertThat(night.query("select content from millrace_positions"))
        .doesNotContain("northwind", "swordfish", "halibuts");
  }

  @ParameterizedTest
  @ValueSource(strings = {"headers: {Authorization: 'Bearer ${A}'}", "query: {token: '${A}'}"})
  void aTokenOfAnotherNameIsNoticed(String settings) {
    String load =
        "parameters: {A: swordfish, B: halibuts}\n"
            + reading(FIELDS + settings + ", incremental: at");
    after("1@10:00", load);

    assertThat(after("2@11:00", load.replace("swordfish", "sturgeon"))).isEqualTo("1 2");
    assertThat(new NightlyLoad(folder).failure(load.replace("${A}", "${B}")))
        .contains("the source of", "--reset");
  }

  @Test
  void aLoopWhoseTenantsDifferOnlyInTheirTokensStopsUntilEachHasItsPosition() throws IOException {
    NightlyLoad night = new NightlyLoad(folder);
    String load =
        "parameters: {TENANT: , TOKEN: }\n"
            + reading(FIELDS + "incremental: at").replace("/items", "/items?token=${TOKEN}");
    night.write("tenants.csv", "tenant,token\nnorth,swordfish\nsouth,halibuts\n");
    night.write(
        "tenants.yaml",
        """
        transforms:
          read: {type: csv-input, with: {file: tenants.csv}}
          out: {type: rows-output, from: read}""");
    String loop =
        """
        list: {type: pipeline, with: {file: tenants.yaml}}
        each: {type: for-each, with: {rows: list, file: one.yaml}}""";
    service = request -> rows(request.target().contains("swordfish") ? "1@10:00" : "2@08:00");

    night.write("one.yaml", load);
    assertThat(new WorkflowTrial(folder).failure(loop)).contains("another token", "state: ");
    Files.delete(folder.resolve("w.db"));
    night.write("one.yaml", "state: ${TENANT}.yaml\n" + load);
    new WorkflowTrial(folder).succeed(loop);
    assertThat(night.query("select id from t order by 1")).isEqualTo("1 2");
  }

  @Test
  void whatWouldLoseRowsIsRefused() {
    NightlyLoad night = new NightlyLoad(folder);
    assertThatThrownBy(() -> night.plan(reading(FIELDS + "pages: 3, incremental: at")))
        .hasMessageContaining("never be taken");

    after("7@09:00 8@09:00", reading(FIELDS + "incremental: id"));
    service = request -> rows("1@12:00");
    assertThat(night.failure(reading(FIELDS + "incremental: id"))).contains("count again");
  }
}
