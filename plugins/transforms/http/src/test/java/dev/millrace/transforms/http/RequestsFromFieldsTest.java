package dev.millrace.transforms.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.web.WebServer;
import dev.millrace.fixtures.web.WebServer.Answer;
import dev.millrace.fixtures.web.WebServer.Received;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestsFromFieldsTest {
  @TempDir Path folder;
  private volatile WebServer.Handler handler = request -> Answer.json("{}");
  @AutoClose private final WebServer server = WebServer.plain(request -> handler.answer(request));
  @AutoClose private final WebServer other = WebServer.plain(request -> Answer.json("{}"));

  private Outcome run(String settings, String... values) {
    Rows rows = Rows.of("v: text");
    Stream.of(values).forEach(value -> rows.row((Object) value));
    return new Trial(folder)
        .given("in", rows)
        .run(
            "x: {type: http, from: in, with: {" + settings.replace("URL", server.url()) + "}}",
            "x",
            "x.errors");
  }

  @Test
  void whatTheFileHoldsStaysWithTheOriginOfUrl() {
    run(
            "url: 'URL/v1', url-field: v, login: {token: open-sesame}, query: {key: k}, headers: {X-Key: k}",
            "a?b=1",
            other.url() + "/c")
        .succeeded();

    Received home = server.requests().get(0);
    assertThat(home.target()).isEqualTo("/v1/a?b=1&key=k");
    assertThat(home.header("Authorization")).isEqualTo("Bearer open-sesame");
    Received far = other.requests().get(0);
    assertThat(far.target()).isEqualTo("/c");
    assertThat(far.header("Authorization")).isNull();
    assertThat(far.header("X-Key")).isNull();
  }

  @Test
  void withoutUrlALoginGoesToTheRowsAddressAndThroughNoRedirect() {
    handler = request -> Answer.redirect(302, other.url());

    run("url-field: v, login: {token: open-sesame}", server.url()).succeeded();

    assertThat(server.requests().get(0).header("Authorization")).isEqualTo("Bearer open-sesame");
    assertThat(other.requests().get(0).header("Authorization")).isNull();
  }

  @Test
  void aValueThatIsNoAddressOrNoMethodFailsItsRow() {
    assertThat(run("url-field: v", "file:///x", "a").rows("x.errors").column("error"))
        .hasSize(2)
        .allMatch(error -> String.valueOf(error).contains("has no address"));
    assertThat(
            run("url: 'URL', method-field: v", "GET / HTTP/1.1\r\n")
                .rows("x.errors")
                .column("error"))
        .hasSize(1);
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void aFieldIsSentAsItIsAndOnlyListedStatusesFail() {
    handler = request -> Answer.json(Integer.parseInt(request.body()), "{\"error\":\"é\"}");

    Outcome outcome =
        run(
            "url: 'URL', content-field: v, fail-on: [401], body-field: text, bytes-field: bytes",
            "200",
            "401",
            "500");

    assertThat(outcome.rows("x").column("v")).containsExactly("200", "500");
    assertThat(outcome.rows("x").column("text")).containsOnly("{\"error\":\"é\"}");
    assertThat((byte[]) outcome.rows("x").column("bytes").get(1)).hasSize(14);
    assertThat(outcome.rows("x.errors").column("v")).containsExactly("401");
  }
}
