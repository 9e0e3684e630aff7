package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.storage.S3Server;
import dev.millrace.fixtures.storage.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hop's actions on files, on S3 and on SFTP. */
class HopActionsAtAddressesIT {
  private static final List<String> ACTIONS =
      List.of(
          "SPECIAL|",
          "CREATE_FOLDER|<foldername>${TOP}/in/empty</foldername>",
          "FOLDER_IS_EMPTY|<foldername>${TOP}/in/empty</foldername>",
          "CREATE_FILE|<filename>${TOP}/in/a.tmp</filename>",
          "WRITE_TO_FILE|<filename>${TOP}/in/sub/b.csv</filename><content>b</content>",
          "COPY_FILES|" + transfer("${TOP}/in/", "${TOP}/copy/"),
          "FILE_COMPARE|<filename1>${TOP}/in/sub/b.csv</filename1><filename2>${TOP}/copy/sub/b.csv</filename2>",
          "ZIP_FILE|<sourcedirectory>${TOP}/copy</sourcedirectory><zipfilename>${TOP}/in/all.zip</zipfilename><afterzip>1</afterzip>",
          "UNZIP|<zipfilename>${TOP}/in/all.zip</zipfilename><targetdirectory>${TOP}/copy</targetdirectory>",
          "MOVE_FILES|" + transfer("${TOP}/copy", "${TOP}/done"),
          "DELETE_FILE|<filename>${TOP}/in/a.tmp</filename><fail_if_file_not_exists>Y</fail_if_file_not_exists>",
          "DELETE_FILES|<include_subfolders>Y</include_subfolders><fields><field><name>${TOP}/in</name></field></fields>",
          "DELETE_FOLDERS|<fields><field><name>${TOP}/in/</name></field><field><name>${TOP}/copy</name></field></fields>");

  @TempDir Path folder;

  private static String transfer(String from, String to) {
    return """
        <include_subfolders>Y</include_subfolders><fields><field><wildcard>.*csv</wildcard>
        <source_filefolder>%s</source_filefolder><destination_filefolder>%s</destination_filefolder>
        </field></fields>
        """
        .formatted(from, to);
  }

  private void run(Launch launch, String top) throws IOException {
    StringBuilder actions = new StringBuilder();
    StringBuilder hops = new StringBuilder();
    for (int at = 0; at < ACTIONS.size(); at++) {
      String[] parts = ACTIONS.get(at).split("\\|", 2);
      actions.append(
          "<action><name>a%s</name><type>%s</type>%s</action>".formatted(at, parts[0], parts[1]));
      if (at > 0) {
        hops.append(
            "<hop><from>a%s</from><to>a%s</to><unconditional>%s</unconditional></hop>"
                .formatted(at - 1, at, at == 1));
      }
    }
    Files.writeString(
        folder.resolve("w.hwf"),
        "<workflow><actions>%s</actions><hops>%s</hops></workflow>".formatted(actions, hops));
    launch.run("run", "w.hwf", "-p", "TOP=" + top).exits(0);
  }

  @Test
  void theyWorkOnS3() throws IOException {
    S3Server server = S3Server.shared();
    String bucket = server.newBucket();
    Launch launch = new Launch(folder).environment("AWS_PROFILE", "default");
    S3Server.environment(server.port()).forEach(launch::environment);

    run(launch, bucket + "top");

    assertThat(server.keys(bucket)).containsExactly("top/done/sub/b.csv");
  }

  @Test
  void theyWorkOnSftpAndGoThroughNoLink() throws IOException {
    SshServer server = SshServer.shared();
    Files.writeString(
        folder.resolve("connections.yaml"), "partner: " + server.connection(server.port()));
    Path top = server.home().resolve("hop-actions");
    Path kept =
        Files.writeString(Files.createDirectories(top.resolve("kept")).resolve("c.txt"), "c");
    Files.createSymbolicLink(
        Files.createDirectory(top.resolve("in")).resolve("link"), kept.getParent());

    run(new Launch(folder), server.url() + "/hop-actions");

    assertThat(top.toFile().list()).containsExactlyInAnyOrder("done", "kept");
    assertThat(top.resolve("done/sub/b.csv")).hasContent("b");
    assertThat(kept).exists();
  }
}
