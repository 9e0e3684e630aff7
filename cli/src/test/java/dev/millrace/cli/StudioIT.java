package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.engine.plugin.Versions;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class StudioIT {
  private static final Path PAGE = Launch.PROJECT.resolve("plugins/studio/web");

  @TempDir Path folder;

  private static boolean isOnPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(each -> Files.isExecutable(Path.of(each, program)));
  }

  @ParameterizedTest
  @CsvSource({"chromium, CHROMIUM, chromium", "firefox, FIREFOX, firefox-esr"})
  @Timeout(1200)
  @Tag("slow")
  void itWorksInARealBrowser(String browser, String variable, String program) throws Exception {
    assumeTrue(
        Files.exists(PAGE.resolve("node_modules/@playwright")),
        "skipped: the studio was not built, which needs Node");
    assumeTrue(
        System.getenv(variable) != null || isOnPath(program),
        "skipped: there is no " + program + " on the PATH, and " + variable + " names none");

    Process tests =
        new ProcessBuilder("npx", "--no", "--", "playwright", "test", "--project", browser)
            .directory(PAGE.toFile())
            .redirectErrorStream(true)
            .start();

    String printed = new String(tests.getInputStream().readAllBytes(), UTF_8);
    assertThat(tests.waitFor()).as(printed).isZero();
  }

  @Test
  void aBuildWithoutNodeSaysWhatIsMissing() throws IOException {
    Path jar = Files.createDirectory(folder.resolve("plugins")).resolve("studio.jar");
    Files.copy(Launch.HOME.resolve("plugins/studio-" + Versions.millrace() + ".jar"), jar);
    try (FileSystem inside = FileSystems.newFileSystem(jar)) {
      Files.deleteIfExists(inside.getPath("page/index.html"));
    }

    assertThat(
            new Launch(folder)
                .command(
                    System.getProperty("java.home") + "/bin/java",
                    "-cp",
                    Launch.HOME + "/lib/*",
                    Main.class.getName())
                .run("studio")
                .exits(2)
                .err())
        .contains("install Node");
  }

  @Test
  void aPluginsCommandIsListedAndTakesItsOwnOptions() throws IOException {
    assertThat(new Launch(folder).run("--help").exits(0).out()).containsPattern("studio +Draw");
    assertThat(new Launch(folder).run("studio", "--verbose", "--help").exits(0).out())
        .contains("--port");
    assertThat(new Launch(folder).run("studoi").exits(2).err()).contains("millrace studio");
  }

  @Test
  void theSvgHasEachBoxWhereTheLayoutSaysAndNamesStayText() throws Exception {
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        transforms:
          "<b>&": {type: generate, with: {rows: 1}, send: copy}
          a: {type: dummy, from: "<b>&", copies: 4}
          b: {type: append, from: [a, "<b>&"]}
        layout: {a: [300, -40]}
        """);

    String svg = new Launch(folder).run("explain", "p.yaml", "--format", "svg").exits(0).out();

    Element root =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
            .getDocumentElement();
    assertThat(root.getTextContent()).contains("<b>&", "x4", "#1", "#2");
    assertThat(root.getElementsByTagName("g").getLength()).isEqualTo(3);
    assertThat(svg).contains("translate(300 -40)");
    assertThat(new Launch(folder).run("explain", "p.yaml", "--format", "json").exits(0).out())
        .contains("\"send\":\"copy\"");
    assertThat(new Launch(folder).run("explain", "p.yaml", "--format", "sgv").exits(2).err())
        .contains("did you mean \"svg\"");
  }
}
