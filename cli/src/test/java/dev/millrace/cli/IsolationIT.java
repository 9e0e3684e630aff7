package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.plugin.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each plugin sees its own libraries, the SPI, and nothing else of the engine. */
@Tag("slow")
class IsolationIT {
  private static final Path LIBRARIES = Path.of("target/libraries");

  @TempDir Path folder;

  /** Sends one row through some types, and prints it. */
  private Launch chain(String... types) throws IOException {
    StringBuilder yaml = new StringBuilder("t0: {type: generate, with: {rows: 1}}\n");
    for (int i = 0; i < types.length; i++) {
      yaml.append("t%d: {type: %s, from: t%d}\n".formatted(i + 1, types[i], i));
    }
    return new Launch(folder)
        .pipeline(yaml + "out: {type: csv-output, from: t" + types.length + ", with: {file: '-'}}");
  }

  private String row(String... types) throws IOException {
    return chain(types).run("run", "p.yaml", "--plugins", ".").exits(0).out();
  }

  @Test
  void twoVersionsOfGuavaRunInOnePipeline() throws IOException {
    // Each calls a method that the other's version lacks.
    new Jar(folder, "old")
        .bundling(LIBRARIES.resolve("guava-19.0.jar"))
        .transform("old", "com.google.common.base.Objects.toStringHelper(\"a\").toString()", "")
        .writeTo(folder.resolve("old.jar"));
    new Jar(folder, "new")
        .bundling(LIBRARIES.resolve("guava-33.8.0-jre.jar"))
        .transform("new", "com.google.common.base.Strings.lenientFormat(\"%s!\", \"b\")", "")
        .writeTo(folder.resolve("new.jar"));

    assertThat(row("old", "new")).isEqualTo("old,new\na{},b!\n");
  }

  @Test
  void bundlingTheSpiSlf4jAndJacksonByMistakeDoesNoHarm() throws IOException {
    new Jar(folder, "fat")
        .bundling(Launch.library("engine-api"))
        .bundling(Launch.library("pf4j"))
        .bundling(Launch.library("jspecify"))
        .bundling(Launch.library("slf4j-api"))
        .bundling(LIBRARIES.resolve("jackson-core-3.1.8.jar"))
        .transform(
            "fat",
            "new tools.jackson.core.json.JsonFactory().version().toString()",
            "static { org.slf4j.LoggerFactory.getLogger(\"fat\").info(\"loaded\"); }")
        .writeTo(folder.resolve("fat.jar"));

    Launch.Result result =
        chain("fat").run("run", "p.yaml", "--plugins", ".", "--metrics", "m.json").exits(0);

    assertThat(result.out()).isEqualTo("fat\n3.1.8\n");
    assertThat(result.err()).contains("INFO loaded").doesNotContain("SLF4J");
  }

  @Test
  void aPluginSeesItsOwnResourcesAndNoneOfTheEnginesClassesAndCannotPrintAmongTheRows()
      throws IOException {
    String members =
        """
        static String look() throws Exception {
          System.out.println("chatter");
          ClassLoader loader = Thread.currentThread().getContextClassLoader();
          String seen = new String(loader.getResourceAsStream("p/note.txt").readAllBytes());
          seen += new String(new java.net.URL(Work.class.getResource("note.txt").toString()).openStream().readAllBytes());
          java.util.random.RandomGenerator.getDefault();
          for (String name : new String[] {"picocli.CommandLine", "dev.millrace.engine.Engine", "java.sql.Driver"}) {
            try { seen += " " + loader.loadClass(name).getSimpleName(); } catch (ClassNotFoundException e) {}
          }
          return seen;
        }""";
    new Jar(folder, "look")
        .transform("look", "look()", members)
        .edit(all -> all.put("p/note.txt", "mine".getBytes(UTF_8)))
        .writeTo(folder.resolve("look.jar"));

    assertThat(row("look")).isEqualTo("look\nminemine Driver\n");
  }

  @Test
  void aLibraryPluginIsReachedThroughPluginDependenciesAndIsNoProblem() throws IOException {
    Path library =
        new Jar(folder, "words")
            .header("Version", "1.2.0")
            .source(
                "Words",
                "public class Words { public static String hello() { return \"hello\"; } }")
            .writeTo(folder.resolve("words.jar"));
    new Jar(folder, "greet")
        .header("Dependencies", "words@1.1.0")
        .using(library)
        .transform("greet", "Words.hello()", "")
        .writeTo(folder.resolve("greet.jar"));

    assertThat(row("greet")).isEqualTo("greet\nhello\n");
    assertThat(new Launch(folder).run("plugins", "--plugins", ".").exits(0).out())
        .contains("greet.jar");
  }

  @ParameterizedTest
  @CsvSource({"loading, 2", "planning, 2", "running, 1"})
  void aForgottenDependencyIsNamed(String when, int status) throws IOException {
    Path library =
        new Jar(folder, "words")
            .source("Words", "public class Words { public static String hello() { return null; } }")
            .writeTo(folder.resolve("words.jar"));
    new Jar(folder, "greet")
        .using(library)
        .source(
            "Work",
            """
            @TransformType("greet") public class Work implements Transform<Work.Settings> {
              public record Settings() {}
              static { at("loading"); }
              static void at(String now) { if (now.equals("%s")) Words.hello(); }
              public Plan plan(Settings settings, Planning planning) {
                at("planning");
                planning.output().add("word", String.class);
                return Plan.eachRow(row -> at("running"));
              }
            }"""
                .formatted(when))
        .writeTo(folder.resolve("greet.jar"));

    assertThat(chain("greet").run("run", "p.yaml", "--plugins", ".").exits(status).err())
        .contains("p.Words is missing", "plugin \"words\", so name that in Plugin-Dependencies");
  }

  @Test
  void foldersInTheVariableAreListedWithVersionsAndTheMetricsNameThoseInUse() throws IOException {
    Path first = Files.createDirectory(folder.resolve("first")).toRealPath();
    Path second = Files.createDirectory(folder.resolve("second"));
    new Jar(folder, "used")
        .header("Version", "2.3.4")
        .transform("used")
        .writeTo(first.resolve("u.jar"));
    new Jar(folder, "idle").transform("idle").writeTo(second.resolve("i.jar"));
    Launch launch = chain("used").environment("MILLRACE_PLUGINS", "first::second");

    assertThat(launch.run("plugins", "--all").exits(0).out())
        .containsPattern("u.jar +used +2.3.4 +" + Pattern.quote(first + "\n"))
        .containsPattern("idle +i.jar")
        .containsPattern("(?s)\nexpression function +jar.*\nhop_");
    launch.run("run", "p.yaml", "--metrics", "m.json").exits(0);
    assertThat(folder.resolve("m.json"))
        .content()
        .contains("\"millrace\":\"" + Versions.millrace(), "\"used\":\"2.3.4\"")
        .doesNotContain("idle");
  }

  @Test
  void aLibraryCanLookForAClassThatIsNotThere() throws IOException {
    String members =
        """
        static String probe() {
          try { return Class.forName("p.Absent").getName(); }
          catch (ClassNotFoundException e) { return e.getMessage() + " " + e.getCause(); }
        }""";
    new Jar(folder, "probe")
        .transform("probe", "probe()", members)
        .writeTo(folder.resolve("probe.jar"));

    assertThat(row("probe")).isEqualTo("probe\np.Absent null\n");
  }

  @Test
  void theFunctionInTheManualIsFoundInItsOwnJar() throws IOException {
    new Jar(folder, "mask")
        .header("Dependencies", "expressions")
        .using(Launch.HOME.resolve("plugins/expressions-" + Versions.millrace() + ".jar"))
        .source("Mask", Manual.blocks("docs/expressions.md", "java").get(0))
        .writeTo(folder.resolve("mask.jar"));

    assertThat(row("calculate, with: {fields: {card: mask('123456')}}"))
        .isEqualTo("card\n**3456\n");
    new Launch(folder).run("plugins", "--plugins", ".").exits(0);
  }

  @Test
  void aRunLoadsOnlyThePluginsThatItUses() throws IOException {
    new Jar(folder, "used").transform("used").writeTo(folder.resolve("used.jar"));
    new Jar(folder, "idle")
        .transform("idle", "\"\"", "static { Runtime.getRuntime().halt(9); }")
        .writeTo(folder.resolve("idle.jar"));

    assertThat(row("used")).isEqualTo("used\nok\n");
  }

  @Test
  void aJarCanBeOverwrittenWhileARunUsesIt() throws IOException {
    Path jar = folder.resolve("late.jar");
    String members =
        """
        static class Late { static String text() { return "loaded late"; } }
        static String overwrite() throws Exception {
          java.nio.file.Files.write(java.nio.file.Path.of("late.jar"), new byte[9]);
          return Late.text();
        }""";
    new Jar(folder, "late").transform("late", "overwrite()", members).writeTo(jar);

    assertThat(row("late")).isEqualTo("late\nloaded late\n");
    assertThat(jar).hasSize(9);
  }
}
