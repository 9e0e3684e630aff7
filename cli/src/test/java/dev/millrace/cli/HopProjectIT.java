package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.plugin.Versions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HopProjectIT {
  private static final String PIPELINE =
      """
      <pipeline>
        <order><hop><from>rows</from><to>write</to><enabled>Y</enabled></hop></order>
        <transform><name>rows</name><type>%s</type><limit>2</limit>
          <fields><field><name>word</name><type>String</type><nullif>hello</nullif></field></fields></transform>
        <transform><name>write</name><type>TextFileOutput</type><separator>,</separator><header>Y</header><format>UNIX</format>
          <file><name>${PROJECT_HOME}/${RESULT}</name><extention>csv</extention></file></transform>
      </pipeline>""";
  private static final String WORKFLOW =
      """
      <workflow>
        <actions>
          <action><name>Start</name><type>SPECIAL</type></action>
          <action><name>run</name><type>PIPELINE</type><filename>${PROJECT_HOME}/%s</filename></action>
        </actions>
        <hops><hop><from>Start</from><to>run</to><enabled>Y</enabled><unconditional>Y</unconditional></hop></hops>
      </workflow>""";

  @TempDir Path folder;

  @BeforeEach
  void writeProject() throws IOException {
    Files.writeString(
        folder.resolve("project-config.json"),
        "{\"config\": {\"variables\": [{\"name\": \"RESULT\", \"value\": \"out\"}]}}");
    Files.writeString(folder.resolve("good.hpl"), PIPELINE.formatted("RowGenerator"));
    Files.writeString(folder.resolve("bad.hpl"), PIPELINE.formatted("SapInput"));
    Files.writeString(folder.resolve("main.hwf"), WORKFLOW.formatted("good.hpl"));
    Files.writeString(folder.resolve("blocked.hwf"), WORKFLOW.formatted("bad.hpl"));
  }

  @Test
  void checkSaysWhichFilesWouldRunAndWhatBlocksTheRest() throws IOException {
    assertThat(new Launch(folder).run("check", ".").exits(2).out())
        .contains("main.hwf: would run", "blocked.hwf: blocked", "2 of 4 files would run")
        .containsPattern("2 +the type SapInput is not supported");
  }

  @Test
  void aWorkflowAndAPipelineOfOneNameAreBothConverted() throws IOException {
    Files.move(folder.resolve("main.hwf"), folder.resolve("good.hwf"));

    new Launch(folder).run("convert", ".").exits(2);
    Files.delete(folder.resolve("good.hpl"));
    new Launch(folder).run("run", "good.hwf.yaml").exits(0);

    assertThat(folder.resolve("good.hwf.yaml")).content().contains("good.hpl.yaml");
    assertThat(folder.resolve("out.csv")).content().contains("hello");
  }

  @Test
  void aConvertedProjectRunsWithoutItsHopFiles() throws IOException {
    assertThat(new Launch(folder).run("convert", ".").exits(2).err())
        .contains("Converted 2 of 4 files");
    Files.delete(folder.resolve("good.hpl"));
    Files.delete(folder.resolve("main.hwf"));

    new Launch(folder).run("run", "main.yaml").exits(0);

    assertThat(folder.resolve("out.csv")).hasContent("word\nhello\nhello\n");
  }

  @Test
  void neitherCheckNorConvertConnectsUnlessAsked() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    try (ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      // A client ends only once it has been counted and hung up on.
      new Thread(() -> hangUp(server, calls)).start();
      Files.writeString(
          Files.createDirectories(folder.resolve("metadata/rdbms")).resolve("shop.json"),
          """
          {"rdbms": {"POSTGRESQL": {"hostname": "127.0.0.1", "port": "%s", "databaseName": "d"}}}"""
              .formatted(server.getLocalPort()));
      String query =
          """
          <pipeline>
            <order><hop><from>read</from><to>next</to><enabled>Y</enabled></hop></order>
            <transform><name>read</name><type>TableInput</type><connection>shop</connection><sql>select * from a</sql></transform>
            <transform><name>next</name>%s</transform>
          </pipeline>""";
      Files.writeString(
          folder.resolve("copy.hpl"),
          query.formatted("<type>TableOutput</type><connection>shop</connection><table>b</table>"));
      Files.writeString(
          folder.resolve("sort.hpl"),
          query.formatted("<type>SortRows</type><fields><field><name>id</name></field></fields>"));

      assertThat(new Launch(folder).run("check", ".").exits(2).out())
          .contains("sort.hpl: would run");
      assertThat(new Launch(folder).run("convert", ".").exits(2).err())
          .contains("from the connection \"shop\"", "--connect", "Converted 3 of 6 files");
      assertThat(calls).hasValue(0);

      assertThat(new Launch(folder).run("convert", "sort.hpl", "--connect").exits(2).err())
          .contains("cannot connect");
      assertThat(calls).hasPositiveValue();
    }
  }

  private static void hangUp(ServerSocket server, AtomicInteger calls) {
    while (!server.isClosed()) {
      try (Socket unused = server.accept()) {
        calls.incrementAndGet();
      } catch (IOException closed) {
        return;
      }
    }
  }

  @Test
  void aPipelineIsConvertedThoughWhatItRunsIsConvertedAfterIt() throws IOException {
    Files.writeString(
        folder.resolve("caller.hpl"),
        """
        <pipeline>
          <order><hop><from>rows</from><to>run</to><enabled>Y</enabled></hop>
            <hop><from>run</from><to>after</to><enabled>Y</enabled></hop></order>
          <transform><name>rows</name><type>RowGenerator</type><limit>1</limit></transform>
          <transform><name>run</name><type>PipelineExecutor</type><filename>${PROJECT_HOME}/good.hpl</filename>
            <executors_output_transform>after</executors_output_transform></transform>
          <transform><name>after</name><type>Dummy</type></transform>
        </pipeline>""");

    new Launch(folder).run("convert", ".").exits(2);
    Files.delete(folder.resolve("good.hpl"));
    new Launch(folder).run("run", "caller.yaml").exits(0);

    assertThat(folder.resolve("out.csv")).content().contains("hello");
  }

  @Test
  void convertingOverwritesNothing() throws IOException {
    Files.writeString(folder.resolve("good.yaml"), "mine");

    assertThat(new Launch(folder).run("convert", ".").exits(2).err())
        .contains("good.yaml is in the way");
    assertThat(folder.resolve("good.yaml")).hasContent("mine");
    assertThat(folder.resolve("main.yaml")).content().contains("good.hpl");
  }

  @Test
  void theHopRunScriptTakesHopsFlags() throws IOException {
    Launch launch =
        new Launch(folder)
            .environment("HOP_CONFIG_FOLDER", folder.toString())
            .command(Launch.HOME + "/bin/hop-run");

    launch.run("-r", "local", "-f", "main.hwf").exits(0);

    assertThat(folder.resolve("out.csv")).exists();
    assertThat(launch.run("-r", "local", "-f", "blocked.hwf").exits(2).err())
        .contains("rows: the type SapInput is not supported");
  }

  @Test
  void theTranslatorInTheManualIsFoundInItsOwnJar() throws IOException {
    new Jar(folder, "first")
        .header("Dependencies", "hop")
        .using(Launch.HOME.resolve("plugins/hop-" + Versions.millrace() + ".jar"))
        .source("FirstRows", Manual.blocks("docs/hop.md", "java").get(0))
        .writeTo(folder.resolve("first.jar"));
    Files.writeString(
        folder.resolve("first.hpl"),
        PIPELINE
            .formatted("RowGenerator")
            .replace(
                "<to>write",
                "<to>first</to><enabled>Y</enabled></hop><hop><from>first</from><to>write")
            .replace(
                "</pipeline>",
                "<transform><name>first</name><type>FirstRows</type><count>1</count></transform></pipeline>"));

    new Launch(folder).run("run", "first.hpl", "--plugins", ".").exits(0);

    assertThat(folder.resolve("out.csv")).hasContent("word\nhello\n");
  }

  @Test
  void explainAndPreviewOpenAHopFile() throws IOException {
    assertThat(new Launch(folder).run("explain", "good.hpl").exits(0).out())
        .contains("rows: generate");
    assertThat(new Launch(folder).run("preview", "good.hpl", "rows").exits(0).out())
        .contains("hello");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }
}
