package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.storage.S3Server;
import dev.millrace.fixtures.storage.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HopAddressesIT {
  /** It lists a folder, reads the files by their names, and writes to a name in a field. */
  private static final String COPY =
      """
      <pipeline><order>
        <hop><from>list</from><to>read</to><enabled>Y</enabled></hop>
        <hop><from>read</from><to>write</to><enabled>Y</enabled></hop>
        <hop><from>masked</from><to>all</to><enabled>Y</enabled></hop>
      </order>
      <transform><name>list</name><type>GetFileNames</type>
        <file><name>%1$sin</name><filemask>.*txt</filemask></file></transform>
      <transform><name>read</name><type>TextFileInput2</type>
        <accept_filenames>Y</accept_filenames><accept_field>filename</accept_field>
        <include>Y</include><include_field>source</include_field>
        <fields><field><name>n</name></field></fields></transform>
      <transform><name>write</name><type>TextFileOutput</type><format>UNIX</format>
        <fileNameInField>Y</fileNameInField><fileNameField>source</fileNameField>
        <file><extention>copy</extention></file>
        <fields><field><name>n</name></field></fields></transform>
      <transform><name>masked</name><type>TextFileInput2</type>
        <file><name>%1$sin</name><filemask>(a|b).*txt</filemask><include_subfolders>Y</include_subfolders></file>
        <fields><field><name>n</name></field></fields></transform>
      <transform><name>all</name><type>TextFileOutput</type><format>UNIX</format>
        <file><name>%1$sall</name></file></transform>
      </pipeline>
      """;

  @TempDir Path folder;

  @Test
  void aHopFileListsReadsAndWritesInS3() throws IOException {
    S3Server server = S3Server.shared();
    String bucket = server.newBucket();
    server.put(bucket + "in/a 1.txt", "1\n");
    server.put(bucket + "in/sub/b.txt", "2\n");
    Files.writeString(folder.resolve("copy.hpl"), COPY.formatted(bucket));
    Launch launch = new Launch(folder).environment("AWS_PROFILE", "default");
    server.environment().forEach(launch::environment);

    launch.run("run", "copy.hpl").exits(0);

    assertThat(server.text(bucket + "in/a 1.txt.copy")).isEqualTo("1\n");
    assertThat(server.text(bucket + "all")).isEqualTo("1\n2\n");
  }

  @Test
  void aPathOnAnSftpServerStartsInTheHomeFolderAndThePasswordIsNotConverted() throws IOException {
    SshServer server = SshServer.shared();
    Path top = Files.createTempDirectory(server.home(), "hop");
    Files.createDirectories(top.resolve("in/sub"));
    Files.writeString(top.resolve("in/a 1.txt"), "1\n");
    Files.writeString(top.resolve("in/sub/b.txt"), "2\n");
    String address = server.url() + "/" + top.getFileName() + "/";
    Files.writeString(
        folder.resolve("connections.yaml"), "server: " + server.connection(server.port()));
    Files.writeString(folder.resolve("copy.hpl"), COPY.formatted(address));
    Files.writeString(
        folder.resolve("secret.hpl"), COPY.formatted(address.replace("@", ":swordfish@")));
    Launch launch = new Launch(folder);

    launch.run("run", "copy.hpl").exits(0);
    String printed = launch.run("convert", "secret.hpl").exits(0).out();

    assertThat(top.resolve("in/a 1.txt.copy")).hasContent("1");
    assertThat(top.resolve("all")).hasContent("1\n2");
    assertThat(printed).contains("${PASSWORD_OF_").doesNotContain("swordfish");
  }
}
