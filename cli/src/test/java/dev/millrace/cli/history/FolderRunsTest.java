package dev.millrace.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.command.RunArchive.Query;
import dev.millrace.engine.metrics.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FolderRunsTest {
  private final Instant now = Instant.now();
  private Path folder;
  private Map<String, String> variables;
  private FolderRuns runs;

  @BeforeEach
  void nameTheFolders(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    variables = Map.of(RunHistory.VARIABLE, folder.resolve("history").toString());
    runs = new FolderRuns(variables, folder.resolve("shop"));
  }

  private String idAged(long minutes) {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(now.toEpochMilli() - minutes * 60_000, 12)
        + hex.toHexDigits(minutes, 12);
  }

  private String fail(long minutesAgo, String file, Consumer<RecordedLog> logger) {
    String id = idAged(minutesAgo);
    try (RunRecorder run =
        RunRecorder.start(variables, id, folder.resolve(file), null, Assertions::fail)) {
      logger.accept(run.log());
      run.stopped(Report.Status.FAILED, "no table");
    }
    return id;
  }

  private JsonNode recordOf(String id) {
    return JsonMapper.shared().readTree(runs.record(id, now).orElseThrow());
  }

  @Test
  void anotherFoldersRunIsNeitherListedNorShownEvenIfItsRecordIsDamaged() throws IOException {
    String own = fail(1, "shop/p.yaml", log -> {});
    String other = fail(2, "shop2/p.yaml", log -> {});

    assertThat(runs.overview(new Query(null, null, null, null, 0), now))
        .contains(own)
        .doesNotContain(other);
    assertThat(runs.record(other, now)).isEmpty();
    assertThat(runs.record("../" + own, now)).isEmpty();

    for (String id : List.of(own, other)) {
      Files.writeString(
          DayFolder.of(folder.resolve("history"), id).file(id, DayFolder.RECORD), "{");
    }
    assertThat(recordOf(own).toString()).contains("p.yaml", "no table", "is damaged");
    assertThat(runs.record(other, now)).isEmpty();
  }

  @Test
  void aLongLogKeepsItsStartAndItsEndAndCountsTheRest() {
    String id =
        fail(
            1,
            "shop/p.yaml",
            log -> {
              for (int line = 0; line < 100_000; line++) {
                log.add("info", "line " + line);
              }
              log.add("error", "x".repeat(1_000_000));
            });

    JsonNode log = recordOf(id).get("log");
    assertThat(log.toString()).contains("\"line 0\"", "\"line 99999\"").hasSizeLessThan(80_000);
    assertThat(log.size() + log.findValue("omitted").asInt()).isEqualTo(100_001);
  }

  @Test
  void manyRunsShareAFewMarksAndNoFailureIsHiddenAmongThem() {
    RunTimeline timeline = new RunTimeline(now);
    for (int age = 0; age < 100_000; age++) {
      RunStatus status = age == 54_321 ? RunStatus.FAILED : RunStatus.SUCCEEDED;
      Instant ended = now.minusSeconds(60L * age - 2);
      timeline.add(
          "j", "p.yaml", new RunSummary(idAged(age), status, ended, "", "j", null, 7, 5, null));
    }

    JsonNode marks = JsonMapper.shared().valueToTree(timeline.tree()).at("/lanes/0/marks");
    assertThat(marks.size()).isBetween(75, 151);
    assertThat(marks.valueStream().mapToInt(mark -> mark.get("runs").asInt()).sum())
        .isEqualTo(100_000);
    assertThat(marks.findValuesAsString("id")).contains(idAged(54_321));
    assertThat(marks.findValues("mean").stream().map(JsonNode::toString))
        .containsOnly("{\"seconds\":2.0,\"read\":7.0,\"written\":5.0}");
  }
}
