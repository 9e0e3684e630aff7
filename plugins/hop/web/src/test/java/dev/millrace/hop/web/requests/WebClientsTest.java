package dev.millrace.hop.web.requests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.fixtures.web.WebServer;
import dev.millrace.fixtures.web.WebServer.Answer;
import dev.millrace.fixtures.web.WebServer.Received;
import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebClientsTest {
  private static final String RESULT = " result{name=body code=status} ";

  @TempDir Path folder;
  private volatile WebServer.Handler handler = request -> Answer.json("ok");
  @AutoClose private final WebServer server = WebServer.plain(request -> handler.answer(request));

  private HopTrial trial() {
    return new HopTrial(folder).given("BASE", server.url());
  }

  private Received last() {
    return server.requests().get(server.requests().size() - 1);
  }

  private void answerWithTheStatusInThePath() {
    handler =
        request -> Answer.json(Integer.parseInt(request.path().substring(1)), "{\"error\":1}");
  }

  private HopTrial statuses(int... codes) {
    answerWithTheStatusInThePath();
    return trial()
        .grid(
            "in",
            "u: String, m: String",
            IntStream.of(codes)
                .mapToObj(code -> server.url() + "/" + code + "|get")
                .toArray(String[]::new));
  }

  @Test
  void aClientWithNoInputAsksOnceAndDecodesAsTheReplySays() {
    handler =
        request -> Answer.of(200, "text/plain; charset=\"ISO-8859-1\"", new byte[] {(byte) 0xe9});
    assertThat(
            trial()
                .add("x", "Rest", "url=${BASE}/a?b=1#c method=GET applicationType=JSON" + RESULT)
                .rows("x"))
        .containsExactly("body: text, status: integer", "é|200");
    assertThat(last().target()).isEqualTo("/a?b=1");
    assertThat(last().header("Accept")).isEqualTo("application/json");
  }

  @Test
  void aGetIsSentThoughNothingReadsItsReply() {
    trial().add("x", "Http", "url=${BASE}/ping").run();
    assertThat(last().target()).isEqualTo("/ping");
  }

  @Test
  void parametersAndHeadersComeFromFields() {
    handler = request -> Answer.json("ok").with("X-Out", "a/b");
    List<String> rows =
        trial()
            .grid("in", "v: String, none: String", "a b&é|")
            .then(
                "x",
                "Rest",
                "url=${BASE}/p?q=0 method=GET headers{header{field=v name=X-In}}"
                    + " parameters{parameter{field=v name=q} parameter{field=none name=n}}"
                    + " matrixParameters{matrixParameter{field=v name=m}}"
                    + " result{response_time=ms response_header=h}")
            .rowsInAnyRun("x");
    assertThat(last().target()).isEqualTo("/p;m=a%20b%26%C3%A9?q=0&q=a%20b%26%C3%A9&n");
    assertThat(last().header("X-In")).isEqualTo("a b&é");
    assertThat(rows.get(0)).isEqualTo("v: text, none: text, ms: integer, h: text");
    assertThat(rows.get(1)).containsIgnoringCase("\"X-Out\":\"a\\/b\"");
  }

  @Test
  void anErrorStatusIsAValueButForA401InTheHttpClient() {
    String options = "urlInField=Y urlField=u method=GET result{code=status}";
    assertThat(statuses(200, 401, 500).then("x", "Rest", options).rows("x"))
        .map(row -> row.replaceFirst(".*\\|", ""))
        .endsWith("200", "401", "500");
    assertThat(
            statuses(404, 401)
                .then("x", "Http", options.replace("method=GET", ""))
                .errors("x", "failed", "codes_valuename=code")
                .rows("failed"))
        .containsExactly("u: text, m: text, code: text", server.url() + "/401|get|HTTP001");
  }

  @Test
  void aStatusThatIsListedForRetriesFailsItsRow() {
    String options =
        "urlInField=Y urlField=u retryTimes=0 retryMethods{retryMethod=GET} retryStatusCodes{retryStatusCode=500} ";
    assertThat(statuses(404, 500).then("x", "Rest", options + "method=GET").failure())
        .contains("answered 500");
    assertThat(
            statuses(404, 500)
                .then("x", "Rest", options + "dynamicMethod=Y methodFieldName=m")
                .failure())
        .contains("answered 500");
  }

  @Test
  void aPostIsSentByARunAlone() {
    HopTrial trial =
        trial()
            .grid("in", "b: String, m: String", "{\"é\": 1}|put", "x|GET")
            .then(
                "x",
                "Rest",
                "url=${BASE} method=POST dynamicMethod=Y methodFieldName=m bodyField=b applicationType=JSON");
    assertThatThrownBy(() -> trial.rowsInAnyRun("x")).hasMessageContaining("sends requests");
    trial.convert();
    assertThat(server.requests()).isEmpty();
    trial.run();
    assertThat(server.requests())
        .map(each -> each.method() + " " + each.body())
        .containsExactly("PUT {\"é\": 1}", "GET ");
    assertThat(server.requests().get(0).header("Content-Type"))
        .isEqualTo("application/json; charset=UTF-8");
  }

  @Test
  void httpPostSendsAFormOrElseItsEntityAndFollowsARedirectWithAGet() {
    handler =
        request ->
            request.path().equals("/done") ? Answer.json("ok") : Answer.redirect(302, "/done");
    trial()
        .grid("in", "v: String", "a é")
        .then(
            "form",
            "HttpPost",
            "url=${BASE} encoding=UTF-8 requestEntity=v lookup{arg{name=v parameter=p header=N}}")
        .then("entity", "HttpPost", "url=${BASE} requestEntity=v")
        .run();
    assertThat(server.requests())
        .map(each -> each.method() + " " + each.header("Content-Type") + " " + each.body())
        .map(each -> each.replaceFirst("^GET.*", "GET"))
        .containsExactly("POST text/xml; UTF-8 p=a+%C3%A9", "GET", "POST text/xml a é", "GET");
  }

  @Test
  void aLoginIsSentAndIsNotInTheConvertedFile() {
    HopTrial trial =
        statuses(200)
            .then("x y", "Http", "urlInField=Y urlField=u httpLogin=ann httpPassword=open-sesame");
    trial.run();
    assertThat(last().header("Authorization")).isEqualTo("Basic YW5uOm9wZW4tc2VzYW1l");
    assertThat(trial.convert()).doesNotContain("sesame").contains("${x_20y_HTTP_PASSWORD}");
    assertThat(
            trial()
                .parameter("P", "open-sesame")
                .add("x", "Http", "url=${BASE}/?api_key=skeleton httpLogin=ann httpPassword=${P}")
                .convert())
        .doesNotContain("sesame", "skeleton")
        .contains("${P}");
  }

  @Test
  void aConnectionsTokenGoesToItsOwnServerAlone() {
    try (WebServer other = WebServer.plain(request -> Answer.json("other"))) {
      HopTrial trial =
          trial()
              .grid("in", "u: String", "/items", other.url() + "/far")
              .then(
                  "x",
                  "Rest",
                  "connection_name=api urlInField=Y urlField=u method=GET headers{header{field=u name=X-U}}");
      trial.write("project-config.json", "{\"metadataBaseFolder\": \"${PROJECT_HOME}/metadata\"}");
      trial.write(
          "metadata/restconnection/api.json",
          "{\"base_url\": \"${BASE}/v1/\", \"auth_type\": \"Bearer\", \"bearer_token\": \"open-sesame\"}");
      trial.run();
      assertThat(last().target()).isEqualTo("/v1/items");
      assertThat(last().header("Authorization")).isEqualTo("Bearer open-sesame");
      assertThat(other.requests().get(0).header("Authorization")).isNull();
      assertThat(other.requests().get(0).header("X-U")).endsWith("/far");
      assertThat(trial.convert()).doesNotContain("sesame");
    }
  }

  @Test
  void aProxyGetsTheRequest() {
    try (WebServer behind = WebServer.plain(request -> Answer.json("direct"))) {
      trial()
          .add(
              "x",
              "Http",
              "url=" + behind.url() + "/a proxyHost=127.0.0.1 proxyPort=" + server.port())
          .run();
      assertThat(last().target()).endsWith("/a");
      assertThat(behind.requests()).isEmpty();
    }
  }

  @Test
  void whatCannotBeHonouredIsRefused() {
    assertThat(trial().add("x", "Http", "url=${BASE} ignoreSsl=Y").refusal())
        .contains("certificate");
    assertThat(trial().add("x", "HttpPost", "url=${BASE} postafile=Y").refusal())
        .contains("postafile");
  }
}
