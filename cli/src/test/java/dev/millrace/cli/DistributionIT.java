package dev.millrace.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.engine.plugin.Versions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionIT {
  private static final String NAME = "millrace-" + Versions.millrace();

  @TempDir Path folder;

  private Path unpack() throws IOException {
    Path parent = Files.createDirectory(folder.resolve("opt with space"));
    new Launch(parent)
        .command("tar", "xzf")
        .run(Launch.PROJECT.resolve("cli/target/" + NAME + ".tar.gz").toString())
        .exits(0);
    assertThat(parent.toFile().list()).containsExactly(NAME);
    return parent.resolve(NAME);
  }

  @Test
  void theReadmesFirstCommandWorksAsInACheckout() throws IOException {
    Launch launch = new Launch(unpack()).command("sh", "-c");

    assertThat(launch.run("./millrace run examples/sort.yaml").exits(0).out()).hasLineCount(119);
  }

  @Test
  void itRunsThroughAChainOfRelativeLinksAndATypeGoesWithItsJar() throws IOException {
    Path home = unpack();
    Files.createSymbolicLink(
        folder.resolve("first"), folder.relativize(home.resolve("bin/millrace")));
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("bin")).resolve("mr"), Path.of("../first"));
    Launch launch = new Launch(folder).command(link.toString());
    String example = home.resolve("examples/sort.yaml").toString();

    assertThat(launch.run("run", example).exits(0).out()).hasLineCount(119);
    Files.delete(home.resolve("plugins/sort-" + Versions.millrace() + ".jar"));
    assertThat(launch.run("run", example).exits(2).err()).contains("unknown type \"sort\"");
  }

  @Test
  void theZipHoldsWhatAnOperatorNeeds() throws IOException {
    try (ZipFile zip = new ZipFile("target/" + NAME + ".zip")) {
      assertThat(zip.stream().map(entry -> entry.getName().replace(NAME, "")))
          .contains(
              "/bin/millrace",
              "/bin/millrace.cmd",
              "/lib/",
              "/plugins/",
              "/drivers/",
              "/examples/sort.yaml",
              "/completion/millrace.bash",
              "/repository/dev/millrace/engine-api/%s/engine-api-%1$s-sources.jar"
                  .formatted(Versions.api()),
              "/repository/dev/millrace/engine-api/%s/engine-api-%1$s-javadoc.jar"
                  .formatted(Versions.api()))
          .noneMatch(name -> name.startsWith("/lib/sort") || name.contains("guide"));
    }
  }

  @Test
  void everyLibraryHasItsLicenceAndIsInTheSbom() throws IOException {
    Path home = unpack();
    String sbom = Files.readString(home.resolve("sbom.cdx.json"));

    for (String jars : List.of("lib", "plugins")) {
      for (String jar : home.resolve(jars).toFile().list((in, name) -> name.endsWith(".jar"))) {
        assertThat(sbom).contains(jar.replaceFirst("(.*?)-(\\d.*).jar", "/$1@$2"));
      }
    }
    assertThat(sbom).contains("pkg:maven/org.apache.poi/poi@");
    assertThat(home.resolve("licenses"))
        .isDirectoryRecursivelyContaining("glob:**/org.apache.poi.poi-*/NOTICE")
        .isDirectoryRecursivelyContaining("glob:**/info.picocli.picocli-*/LICENSE*");
    assumeTrue(
        Files.exists(Launch.PROJECT.resolve("plugins/studio/target/classes/page")),
        "skipped: the studio was not built, which needs Node");
    assertThat(sbom).contains("pkg:npm/react@");
    assertThat(home.resolve("licenses"))
        .isDirectoryRecursivelyContaining("glob:**/react-*/LICENSE*");
  }

  @Test
  @Tag("slow")
  void aNewPluginThatUsesALibraryBuildsFromTheDistributionAlone() throws IOException {
    Launch millrace = new Launch(folder).command(unpack().resolve("bin/millrace").toString());
    millrace.run("new-plugin", "mine", "--name", "shout").exits(0);
    Path mine = folder.resolve("mine");
    Files.writeString(
        mine.resolve("pom.xml"),
        Files.readString(mine.resolve("pom.xml"))
            .replace(
                "<plugin.dependencies/>",
                "<plugin.dependencies>aggregates,expressions</plugin.dependencies>")
            .replace(
                "</project>",
                Stream.of("aggregates", "expressions", "tables", "group", "window")
                    .map(
                        "<dependency><groupId>dev.millrace.plugins</groupId><artifactId>%s</artifactId></dependency>"
                            ::formatted)
                    .collect(joining("", "<dependencies>", "</dependencies></project>"))));
    Files.writeString(
        mine.resolve("src/main/java/Mask.java"),
        Manual.blocks("docs/expressions.md", "java").get(0));

    for (String part :
        List.of(
            "main/java/com/example/shout/WeightedAverage.java",
            "test/java/com/example/shout/WeightedAverageTest.java")) {
      Files.copy(Launch.PROJECT.resolve("plugins/guide/src/" + part), mine.resolve("src/" + part));
    }

    Launch.Result build =
        new Launch(mine)
            .command("mvn", "-B")
            .run("-Dmaven.repo.local=" + othersArtifacts(), "package");

    assertThat(build.out()).contains("BUILD SUCCESS").containsPattern("Tests run: [1-9]");
    millrace.run("run", "mine/sample.yaml", "--plugins", "mine/target").exits(0);
    assertThat(millrace.run("plugins", "--plugins", "mine/target").exits(0).out())
        .containsPattern("mask +shout.jar");
  }

  /** Returns a local repository that has what this build has downloaded, and none of Millrace. */
  private Path othersArtifacts() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("m2"));
    for (File group : new File(System.getProperty("localRepository")).listFiles()) {
      if (!group.getName().equals("dev")) {
        Files.createSymbolicLink(copy.resolve(group.getName()), group.toPath());
      }
    }
    return copy;
  }

  @Test
  void bashCompletesCommandsAndOptions() throws IOException {
    String script =
        "source \"$0\"; COMP_WORDS=(millrace run --met); COMP_CWORD=2; COMP_LINE='millrace run --met'; _complete_millrace; echo \"${COMPREPLY[@]}\"";

    Launch.Result result =
        new Launch(folder)
            .command("bash", "-c", script)
            .run(unpack().resolve("completion/millrace.bash").toString());

    assertThat(result.exits(0).out()).isEqualTo("--metrics\n");
  }
}
