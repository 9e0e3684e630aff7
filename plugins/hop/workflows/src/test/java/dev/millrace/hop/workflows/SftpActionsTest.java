package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.storage.SshServer;
import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SftpActionsTest {
  @TempDir Path folder;
  final SshServer server = SshServer.shared();
  HopTrial files;
  Path remote;

  @BeforeEach
  void setUp() throws IOException {
    files = new HopTrial(folder);
    remote = Files.createTempDirectory(server.home(), "box");
    files.write("known", "[127.0.0.1]:" + server.port() + " " + server.hostKey("ed25519") + "\n");
    files.write("local/a.csv", "a");
    files.write("local/b.txt", "b");
  }

  private Hwf action(String type, String options) {
    return new Hwf(folder)
        .given("SFTP_KNOWN_HOSTS", folder + "/known")
        .add(
            "transfer",
            type,
            "servername=127.0.0.1 serverport=%s username=%s usekeyfilename=Y keyfilename=%s %s"
                .formatted(
                    server.port(),
                    SshServer.USER,
                    server.key(),
                    options.replace("@", folder + "/")))
        .hops("start * transfer");
  }

  @Test
  void getTakesTheMatchingFilesAndCanRemoveThem() throws IOException {
    Files.writeString(remote.resolve("x.csv"), "x");
    Files.writeString(remote.resolve("y.txt"), "y");
    String from = "wildcard=.*csv sftpdirectory=";
    assertThat(action("SFTP", from + remote + " targetdirectory=@in").outcome())
        .isEqualTo("failed");
    assertThat(
            action("SFTP", from + remote + " targetdirectory=@in createtargetfolder=Y").outcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("in").toFile().list()).containsExactly("x.csv");

    Files.writeString(remote.resolve("x.csv"), "new");
    Hwf moving =
        action("SFTP", from + remote.getFileName() + " targetdirectory=@in remove=Y isaddresult=N");
    assertThat(moving.convertedOutcome()).isEqualTo("succeeded");
    assertThat(folder.resolve("in/x.csv")).hasContent("new");
    assertThat(remote.toFile().list()).containsExactly("y.txt");
    assertThat(moving.outcome()).as("with nothing to get").isEqualTo("succeeded");
  }

  @Test
  void putSendsTheMatchingFilesAndThenMovesOrDeletesThem() {
    String put = "localdirectory=@local sftpdirectory=" + remote + "/out ";
    assertThat(action("SFTPPUT", put).outcome()).as("with no folder").isEqualTo("failed");
    String moving =
        put
            + "createRemoteFolder=Y wildcard=.*csv aftersftpput=move destinationfolder=@sent createdestinationfolder=Y";
    assertThat(action("SFTPPUT", moving).convertedOutcome()).isEqualTo("succeeded");
    assertThat(remote.resolve("out/a.csv")).hasSameTextualContentAs(folder.resolve("sent/a.csv"));
    assertThat(action("SFTPPUT", moving).outcome()).as("with no file").isEqualTo("failed");
    assertThat(action("SFTPPUT", moving + " successWhenNoFile=Y").outcome()).isEqualTo("succeeded");

    assertThat(action("SFTPPUT", put + "aftersftpput=delete").outcome()).isEqualTo("succeeded");
    assertThat(remote.resolve("out/b.txt")).hasContent("b");
    assertThat(folder.resolve("local")).isEmptyDirectory();
  }

  @Test
  void whatGetHasAddedToTheResultCanBeSentThroughAConnectionOfTheProject() throws IOException {
    Files.writeString(remote.resolve("x.csv"), "x");
    files.write("project-config.json", "{}");
    files.write(
        "metadata/sftp-connection/partner.json",
        """
        {"serverName": "127.0.0.1", "serverPort": "%s", "username": "%s", "useKeyFile": true,
         "keyFilename": "%s", "knownHostsFile": "${PROJECT_HOME}/known"}"""
            .formatted(server.port(), SshServer.USER, server.key()));
    Hwf workflow =
        new Hwf(folder)
            .given("BOX", remote.toString())
            .add(
                "get",
                "SFTP",
                "connection=partner sftpdirectory=${BOX} targetdirectory=${HERE}/local")
            .add(
                "put",
                "SFTPPUT",
                "connection=partner sftpdirectory=${BOX}/back copypreviousfiles=Y createRemoteFolder=Y")
            .hops("start * get, get + put");
    assertThat(workflow.outcome()).isEqualTo("succeeded");
    assertThat(remote.resolve("back").toFile().list()).containsExactly("x.csv");
  }

  @Test
  void aServerWhoseKeyIsUnknownGetsNothing() {
    files.write("known", "");
    assertThat(
            action("SFTPPUT", "localdirectory=@local createRemoteFolder=Y sftpdirectory=" + remote)
                .outcome())
        .isEqualTo("failed");
    assertThat(remote).isEmptyDirectory();
  }

  @Test
  void aConvertedFileHoldsNoPassword() {
    assertThat(
            action("SFTP", "targetdirectory=@local password=hush1 keyfilepass=${X}")
                .given("X", "hush2")
                .convert())
        .content()
        .contains("_127_0_0_1_PASSWORD: null", "X: null")
        .doesNotContain("hush");
  }
}
