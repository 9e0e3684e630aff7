package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.storage.S3Server;
import dev.millrace.fixtures.storage.TcpRelay;
import dev.millrace.fixtures.web.WebServer;
import dev.millrace.fixtures.web.WebServer.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileIT {
  @TempDir Path folder;

  @Test
  void standardInputIsDescribedAsJsonWithItsPipelineAndNoControlCharacter() throws IOException {
    Files.writeString(folder.resolve("in"), "{\"v\": \"\u009b\"}\n{\"v\": null}\n");

    String json =
        new Launch(folder)
            .after("exec <in")
            .run("profile", "-", "--format", "json", "--pipeline")
            .exits(0)
            .out();

    assertThat(json)
        .contains("\"rows\":2", "\"nulls\":1", "\"value\":\"\\u009b\"", "type: json-input");
  }

  @Test
  void aCsvFileIsFetchedOnceThoughItsLastRowDecidesItsType() throws IOException {
    String csv = "id,v\n" + "123456,12.50\n".repeat(300_000) + "1,n/a\n";
    S3Server server = S3Server.shared();
    String address = server.newBucket() + "a.csv";
    server.put(address, csv);
    try (TcpRelay relay = new TcpRelay(server.port())) {
      Launch millrace = new Launch(folder);
      S3Server.environment(relay.port()).forEach(millrace::environment);

      assertThat(millrace.run("profile", address).exits(0).out())
          .contains("300,001 rows", "v would be decimal, but for 1 value");
      assertThat(relay.bytesToClient()).isBetween((long) csv.length(), csv.length() * 3L / 2);
    }
  }

  @Test
  void aWebAddressIsAskedForOnceAndADownloadThatBreaksOffIsNamed() throws IOException {
    byte[] csv = ("id,v\n" + "1,2\n".repeat(500_000)).getBytes(UTF_8);
    Answer whole = Answer.of(200, "text/csv", csv);
    try (WebServer server =
        WebServer.plain(request -> request.path().equals("/a.csv") ? whole : whole.cut())) {
      String url = "http://127.0.0.1:" + server.port();
      Launch millrace = new Launch(folder);

      assertThat(millrace.run("profile", url + "/a.csv").exits(0).out()).contains("500,000 rows");
      assertThat(server.requests()).hasSize(1);
      assertThat(millrace.run("profile", url + "/cut.csv").exits(2).err())
          .startsWith("millrace: cannot read " + url + "/cut.csv: the connection failed");
    }
  }

  @ParameterizedTest
  @CsvSource({"'id,v', --top=1", "'id,v', --pipeline", "'id,', --top=1"})
  void noRowOfALongPipeIsLostByALookAtItsStart(String header, String option) throws IOException {
    Files.writeString(folder.resolve("in"), header + "\n" + "1,2\n".repeat(300_000) + "1,2.5\n");

    String json =
        new Launch(folder)
            .after("exec <in")
            .run("profile", "-", "--format", "json", option)
            .exits(0)
            .out();

    assertThat(json)
        .contains("\"rows\":300001", "\"type\":\"decimal\"")
        .doesNotContain("other rows");
  }

  @Test
  void aTableOfANamedConnectionIsPreviewed() throws IOException {
    Files.writeString(folder.resolve("connections.yaml"), "shop: {url: shop.db}");
    Launch millrace =
        new Launch(folder)
            .pipeline(
                """
                rows: {type: grid, with: {fields: {name: text}, rows: [[Ada]]}}
                load: {type: table-output, from: rows, with: {connection: shop, table: t, create: true}}
                """);
    millrace.run("run", "p.yaml").exits(0);

    assertThat(millrace.run("preview", "--connection", "shop", "--table", "t").exits(0).out())
        .contains("Ada");
  }
}
