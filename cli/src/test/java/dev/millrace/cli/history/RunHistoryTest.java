package dev.millrace.cli.history;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.api.DataName;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.metrics.Rejects;
import dev.millrace.engine.metrics.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunHistoryTest {
  private static final long DAY = RecordText.MILLIS_A_DAY;

  @TempDir Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final long now = System.currentTimeMillis();
  private RunHistory history;

  @BeforeEach
  void nameTheFolder() {
    history = new RunHistory(folder.resolve("history"));
    variables.put(RunHistory.VARIABLE, history.folder().toString());
  }

  private String idAged(long millis) {
    return HexFormat.of().toHexDigits(now - millis, 12) + HexFormat.of().toHexDigits(millis, 12);
  }

  private RunRecorder start(String id, String job) {
    RunRecorder run = RunRecorder.start(variables, id, folder.resolve("p.yaml"), job, notices::add);
    run.begin();
    return run;
  }

  private String fail(long age, String job, String error) {
    try (RunRecorder run = start(idAged(age), job)) {
      run.stopped(Report.Status.FAILED, error);
    }
    return idAged(age);
  }

  private List<RunSummary> all() throws IOException {
    return history.newest(RunFilter.ALL, Integer.MAX_VALUE);
  }

  private DayFolder dayOf(String id) {
    return DayFolder.of(history.folder(), id);
  }

  @Test
  void runsComeNewestFirstAcrossDaysAndPassFilters() throws IOException {
    String middle = fail(2 * DAY, "b", "x");
    String oldest = fail(5 * DAY, "a", "x");
    String newest = fail(0, "b", "x");

    assertThat(all()).extracting(RunSummary::id).containsExactly(newest, middle, oldest);
    assertThat(history.newest(RunFilter.ALL.withJob("a"), 1))
        .extracting(RunSummary::id)
        .containsExactly(oldest);
    assertThat(history.newest(RunFilter.ALL.withSince(Instant.ofEpochMilli(now - 2 * DAY)), 9))
        .hasSize(2);
    assertThat(history.newest(RunFilter.ALL.withStatus(RunStatus.SUCCEEDED), 9)).isEmpty();
    assertThat(history.newest(new RunFilter(Set.of(), "p.yaml", null, null, null), 2)).hasSize(2);
    assertThat(history.newest(new RunFilter(Set.of(), ".yaml", null, null, null), 2)).isEmpty();
    assertThat(history.idsLike(oldest.substring(14))).containsExactly(oldest);
  }

  @Test
  void theIndexTellsWhatTheRecordsDoHoweverItIsTorn() throws IOException {
    String id = fail(0, "jöb\t1", "one\ntwo \\n \"three\" \ud83d\ude00");
    Path index = dayOf(id).index();
    byte[] whole = Files.readAllBytes(index);
    RunSummary recorded = history.find(id).orElseThrow().summary();
    assertThat(RunIndex.read(index)).containsExactly(Map.entry(id, recorded));

    for (int length = 0; length < whole.length; length++) {
      Files.write(index, Arrays.copyOf(whole, length));
      assertThat(all()).containsExactly(recorded);
      Files.write(index, whole, APPEND);
      assertThat(RunIndex.read(index)).containsExactly(Map.entry(id, recorded));
    }
  }

  @Test
  void aDamagedRecordOrALaterOneIsListedAsUnknown() throws IOException {
    String good = fail(0, "", "x");
    List<String> contents =
        List.of("", "{\"version\":1,\"status\":\"fai", "[1]", "{\"version\":1,\"a\":[", "{}");
    for (int i = 0; i < contents.size(); i++) {
      Files.writeString(
          dayOf(good).file(good.substring(0, 23) + (i + 1), ".json"), contents.get(i));
    }
    Files.writeString(
        dayOf(good).file(good.substring(0, 23) + "f", ".json"),
        "{\"version\":2,\"status\":\"paused\",\"ended\":5}");

    List<RunSummary> runs = all();

    assertThat(runs).hasSize(7).filteredOn(run -> run.status() == RunStatus.UNKNOWN).hasSize(6);
    assertThat(runs.get(0).error()).contains("later release");
  }

  @Test
  void runsAtTheSameTimeAllLeaveTheirRecords() throws IOException {
    List<Thread> threads =
        IntStream.range(0, 8)
            .mapToObj(
                thread ->
                    new Thread(
                        () -> IntStream.range(0, 20).forEach(n -> fail(thread * 20L + n, "", "x"))))
            .toList();
    threads.forEach(Thread::start);
    threads.forEach(Uninterruptibles::joinUninterruptibly);

    assertThat(all()).hasSize(160).allMatch(run -> run.status() == RunStatus.FAILED);
    assertThat(notices).isEmpty();
  }

  @Test
  void oldRunsGoButNoLiveOneAndNoOtherFile() throws IOException {
    String old = fail(30 * DAY, "", "x");
    String beside = fail(20 * DAY, "", "x");
    Path notes = Files.writeString(dayOf(beside).path().resolve("notes.json"), "mine");
    Path other = Files.writeString(history.folder().resolve("runs-2001-01-01"), "mine");
    String recent = fail(5 * DAY, "", "x");
    try (RunRecorder unused = start(idAged(40 * DAY), "")) {
      variables.put(Retention.DAYS, "10");
      String last = fail(0, "", "x");

      assertThat(all()).extracting(RunSummary::id).containsExactly(last, recent, idAged(40 * DAY));
      assertThat(all().get(2).status()).isEqualTo(RunStatus.RUNNING);
    }
    assertThat(dayOf(old).path()).doesNotExist();
    assertThat(notes).exists();
    assertThat(other).exists();
    assertThat(notices).isEmpty();
  }

  @Test
  void theOldestRunsMakeRoom() throws IOException {
    variables.put(Retention.SIZE, "40kb");
    List<String> ids = new ArrayList<>();
    for (int age = 29; age >= 0; age--) {
      ids.add(0, fail(age * DAY / 7, "", "x"));
    }

    assertThat(all()).extracting(RunSummary::id).containsExactlyElementsOf(ids.subList(0, 10));
  }

  @Test
  void aLimitThatMakesNoSenseRemovesNothing() throws IOException {
    fail(500 * DAY, "", "x");
    variables.put(Retention.SIZE, "5");
    fail(0, "", "x");

    assertThat(all()).hasSize(2);
    assertThat(notices).singleElement().asString().contains("such as 500MB");
  }

  @Test
  void aFolderThatCannotBeMadeIsToldOnce() throws IOException {
    Files.writeString(history.folder(), "a file");
    fail(0, "", "x");

    assertThat(notices).singleElement().asString().contains("cannot write", "not a folder");
  }

  @Test
  void anotherUsersFolderIsLeftAlone() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a folder away");
    Files.setAttribute(Files.createDirectory(history.folder()), "unix:uid", 12345);
    fail(0, "", "x");

    assertThat(history.folder()).isEmptyDirectory();
    assertThat(notices).singleElement().asString().contains("belongs to");
  }

  @Test
  void theFolderFollowsTheVariables() throws IOException {
    String home = folder.toString();
    assertThat(RunHistory.of(Map.of("HOME", home, "XDG_STATE_HOME", "relative")))
        .contains(new RunHistory(folder.resolve(".local/state/millrace/history")));
    assertThat(RunHistory.of(Map.of("HOME", "/none", "XDG_STATE_HOME", home)))
        .contains(new RunHistory(folder.resolve("millrace/history")));
    assertThat(RunHistory.of(Map.of("HOME", home, RunHistory.VARIABLE, "off"))).isEmpty();
  }

  @Test
  void anInterruptedThreadStillWritesItsPrivateRecord() throws IOException {
    Thread.currentThread().interrupt();
    String id = fail(0, "", "x");
    assertThat(Thread.interrupted()).isTrue();

    assertThat(Files.getPosixFilePermissions(dayOf(id).file(id, ".json")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(notices).isEmpty();
  }

  private static Report loaded(String file, String before, String after, List<Rejects> rejects) {
    return new Report(
        "",
        Report.Status.SUCCEEDED,
        0,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        List.of(
            new Dataset(
                "read",
                Dataset.Direction.READ,
                DataName.Kind.FILE,
                file,
                null,
                OptionalLong.of(2),
                OptionalLong.empty(),
                List.of(),
                0,
                Map.of())),
        List.of(new KeptValue("state.yaml", "SINCE", before, after)),
        rejects);
  }

  @Test
  void aLongLoopIsTotalledInBoundedRoom() {
    RunTotals totals = new RunTotals();
    for (int turn = 0; turn < 2000; turn++) {
      totals.accept(loaded("f" + turn % 1000, "" + turn, "" + (turn + 1), List.of()));
    }

    RecordNode tree = new RecordNode(totals.tree());
    assertThat(totals.rowsRead()).isEqualTo(4000);
    assertThat(tree.get("datasets").items()).hasSize(500);
    assertThat(tree.get("datasets").items().get(0).get("rows").number()).isEqualTo(4);
    assertThat(tree.get("kept").items().get(0).get("before").text()).isEqualTo("0");
    assertThat(tree.get("kept").items().get(0).get("after").text()).isEqualTo("2000");
  }

  @Test
  void usersTextCannotSteerTheTerminal() throws IOException {
    String hostile = "a\u001b[2J\u009b\r\u202eb";
    Rejects rejects =
        new Rejects(
            hostile,
            1,
            List.of(new Rejects.Cause(hostile, 1, hostile)),
            List.of(hostile),
            List.of(List.of(hostile)));
    try (RunRecorder run = start(idAged(0), hostile)) {
      run.ended(loaded(hostile, hostile, hostile, List.of(rejects)));
    }
    fail(1, hostile, hostile);
    RunRecord run = history.find(idAged(0)).orElseThrow();

    assertThat(
            List.of(
                RunDescription.of(run, Instant.now()),
                RunDescription.json(run),
                RunListing.table(all(), folder, Instant.now())))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("[2J")
                    .doesNotContain("\u001b", "\u009b", "\r", "\u202e"));
  }
}
