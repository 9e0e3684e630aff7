package dev.millrace.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.display.ProfileJson;
import dev.millrace.cli.display.ProfileText;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.ExtendedCatalog;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile that finds XML's rows as it counts is held equal to a survey and then a run. */
class FoundRowsProfileTest {
  private static final Catalog CATALOG =
      Catalog.ofClassPath(FoundRowsProfileTest.class.getClassLoader(), Map.of());

  /** What follows it is beyond the start, from which the rows are guessed. */
  private static final String GAP = "<!--" + " ".repeat(1 << 20) + "-->";

  private static final List<String> NAMES =
      List.of("orders", "order", "row", "head", "a", "b", "n:a");

  private final AtomicInteger opens = new AtomicInteger();
  private final Engine engine =
      new Engine(new ExtendedCatalog(CATALOG, "xml-input", CountedInputs.of("xml", opens)));

  @TempDir Path folder;

  @Test
  void randomDocumentsGiveTheRowsTheFiguresAndTheRefusalsOfSeparatePasses() throws IOException {
    Set<String> outcomes = new HashSet<>();
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed * 7919L);
      String first = document(random);
      boolean isGlob = random.nextInt(4) == 0;
      write("a.xml", first);
      write("b.xml", random.nextBoolean() ? first : document(random));

      outcomes.add(check("seed " + seed, isGlob ? "*.xml" : "a.xml", isGlob ? 2 : 1));
    }
    assertThat(outcomes).containsExactlyInAnyOrder("once", "again", "refused");
  }

  @Test
  void rowsAfterAHeaderAreReadOnceInALargeFileThoughItIsCompressed() throws IOException {
    String xml =
        IntStream.range(0, 50_000)
            .mapToObj(id -> "<sale><id>" + id + "</id></sale>")
            .collect(joining("\n", "<shop><head><by>x</by></head><all>", "</all><sum/></shop>"));
    write("a.xml", xml);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.xml.gz"))) {
          {
            def.setLevel(Deflater.NO_COMPRESSION);
          }
        }) {
      out.write(xml.getBytes(UTF_8));
    }

    assertThat(check("plain", "a.xml", 1)).isEqualTo("once");
    assertThat(check("gzip", "a.xml.gz", 1)).isEqualTo("once");
  }

  @Test
  void aGlobThatStartsWithADayWithoutRowsIsReadOnce() throws IOException {
    write("a.xml", "<orders/>");
    write("b.xml", "<orders><order id='1'/></orders>");
    write("c.xml", "<orders><order id='2'/>" + GAP + "<order id='3'/></orders>");
    write("d.xml", "<orders><order id='4'/></orders>");

    assertThat(check("glob", "*.xml", 4)).isEqualTo("once");
  }

  @Test
  void rowsThatAnElementAroundThemReplacesLateCountForNothing() throws IOException {
    write("a.xml", "<a><day><v>1</v><v>2</v><v>3</v></day>" + GAP + "<day><v>4</v></day></a>");

    Profile profile = profile(Map.of("file", "a.xml"), true);

    assertThat(profile.part()).contains("/a/day");
    assertThat(ProfileText.of(profile)).contains(" (rows: /a/day)\n");
    assertThat(ProfileJson.tree(profile, null)).containsEntry("rowsPath", "/a/day");
    assertThat(check("late", "a.xml", 1)).isEqualTo("again");
  }

  @Test
  void whatIsWrongOnlyWithTheGuessedRowsFailsNothing() throws IOException {
    write("a.xml", "<a xmlns:n='n'><day><v/><v/><n:v/></day>" + GAP + "<day/></a>");

    assertThat(profile(Map.of("file", "a.xml"), true).part()).contains("/a/day");
  }

  /** Returns how the profile went. */
  private String check(String name, String file, int files) {
    opens.set(0);
    Object found = outcome(() -> profile(Map.of("file", file), true));
    int opened = opens.get();
    Object separately =
        outcome(
            () -> {
              String rows = surveyed(file);
              Profile run = profile(Map.of("file", file, "rows", rows), false);
              return new Profile(run.table(), run.errors(), Optional.of(rows), run.failure());
            });

    assertThat(found).as(name).isEqualTo(separately);
    return found instanceof String ? "refused" : opened == files ? "once" : "again";
  }

  /** With {@code fields}, the rows are found in a pass that does nothing else. */
  private String surveyed(String file) {
    Map<String, String> notes = new HashMap<>();
    new Engine(new ExtendedCatalog(CATALOG, "xml-input", new CountedInputs.NotingXml(notes)))
        .check(
            folder.resolve("p.yaml"), draft(Map.of("file", file, "fields", Map.of("v", "text"))));
    return notes.getOrDefault("rows", "/*/*");
  }

  private static Object outcome(Supplier<Profile> profile) {
    try {
      return profile.get();
    } catch (RefusedException e) {
      return e.problems().get(0).message();
    }
  }

  private Profile profile(Map<String, Object> settings, boolean once) {
    Profile.Request request = new Profile.Request(5, Map.of(), 0, once);
    return engine.profile(folder.resolve("p.yaml"), draft(settings), "read", request);
  }

  private static Options draft(Map<String, Object> settings) {
    Options options = new Options();
    options.draft(PipelineText.of("xml-input", settings, Map.of()));
    return options;
  }

  private void write(String name, String xml) throws IOException {
    Files.writeString(folder.resolve(name), xml);
  }

  /** It may have a gap before any tag, and may be cut off. */
  private static String document(Random random) {
    String inner = children(random, 1 + random.nextInt(3));
    int gap = random.nextInt(3) == 0 ? -1 : inner.indexOf('<', random.nextInt(inner.length()));
    return "<top xmlns:n='n'>"
        + (gap < 0 ? inner : inner.substring(0, gap) + GAP + inner.substring(gap))
        + (random.nextInt(20) == 0 ? "" : "</top>");
  }

  private static String children(Random random, int depth) {
    StringBuilder xml = new StringBuilder();
    for (int kinds = 1 + random.nextInt(3) / 2; kinds > 0; kinds--) {
      String name = NAMES.get(random.nextInt(NAMES.size()));
      for (int count = random.nextBoolean() ? 1 : 1 + random.nextInt(4); count > 0; count--) {
        xml.append("<" + name + (random.nextInt(4) == 0 ? " k='" + count + "'>" : ">"))
            .append(depth == 1 ? "" + random.nextInt(9) : children(random, depth - 1))
            .append("</" + name + ">\n");
      }
    }
    return xml.toString();
  }
}
