package dev.millrace.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerTest {
  @TempDir Path outside;
  Path folder;
  Server server;

  @BeforeEach
  void start() throws IOException {
    folder = Files.createDirectory(outside.resolve("project"));
    Files.writeString(folder.resolve("p.yaml"), "transforms: {}\n");
    Files.writeString(outside.resolve("secret.yaml"), "transforms: swordfish\n");
    server = new Server(0, new Api(new Workspace(folder, Set.of()), null));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** Java's HTTP client would not send a Host of the test's choosing. */
  private String send(String path, String headers, String body) throws IOException {
    try (Socket socket = new Socket(server.address().getHost(), server.address().getPort())) {
      String request =
          "POST %s HTTP/1.1\r\n%s\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
              .formatted(path, headers, body.getBytes(UTF_8).length, body);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String host() {
    return "Host: " + server.address().getAuthority();
  }

  private String ask(String question, String body) throws IOException {
    return send(server.address().getPath() + "api/" + question, host(), body.replace('\'', '"'));
  }

  private String versionOf(String path) throws IOException {
    return ask("read", "{'path': '" + path + "'}")
        .replaceFirst("(?s).*\"version\":\"([^\"]+).*", "$1");
  }

  private String save(String path, String version) throws IOException {
    return ask("save", "{'path': '%s', 'text': 'new', 'version': '%s'}".formatted(path, version));
  }

  @Test
  void itListensOnLoopbackAndForbidsTheLoadingOfAnythingElse() throws IOException {
    assertThat(server.address().getHost()).isEqualTo("127.0.0.1");
    assertThat(ask("folder", "{}"))
        .startsWith("HTTP/1.1 200")
        .contains("default-src 'self'", "p.yaml");
  }

  @Test
  void aRequestNeedsTheTokenTheHostAndTheOrigin() throws IOException {
    String path = server.address().getPath() + "api/folder";

    assertThat(
            List.of(
                send("/api/folder", host(), "{}"),
                send("/", host(), "{}"),
                send("/x" + path.substring(1), host(), "{}"),
                send(path, "Host: elsewhere.example:" + server.address().getPort(), "{}"),
                send(path, host() + "\r\nOrigin: http://127.0.0.1:1", "{}"),
                send(path, host() + "\r\nOrigin: null", "{}")))
        .allSatisfy(
            answer -> assertThat(answer).startsWith("HTTP/1.1 403").doesNotContain("p.yaml"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../secret.yaml",
        "none/../../secret.yaml",
        "link.yaml",
        "up/secret.yaml",
        "up/new.yaml",
        "up/new/new.yaml",
        "dangling.yaml",
        "notes.txt",
        "disguised.yaml",
        "OUTSIDE/secret.yaml"
      })
  void noPathOrLinkLeadsOutOfTheFolderOrToAnotherKindOfFile(String name) throws IOException {
    Files.createSymbolicLink(folder.resolve("link.yaml"), outside.resolve("secret.yaml"));
    Files.createSymbolicLink(folder.resolve("up"), outside);
    Files.createSymbolicLink(folder.resolve("dangling.yaml"), outside.resolve("new.yaml"));
    Files.createSymbolicLink(
        folder.resolve("disguised.yaml"),
        Files.writeString(folder.resolve("notes.txt"), "swordfish"));
    String path = name.replace("OUTSIDE", outside.toString());
    String question = "{'path': '" + path + "', 'text': '', 'parameters': {}}";

    assertThat(
            List.of(
                ask("read", "{'path': '" + path + "'}"),
                ask("check", question),
                ask("translate", question),
                ask("stamps", "{'path': '" + path + "', 'names': []}"),
                ask("start", question),
                save(path, "")))
        .allSatisfy(
            answer -> assertThat(answer).startsWith("HTTP/1.1 403").doesNotContain("swordfish"));
    assertThat(ask("folder", "{}"))
        .endsWith("\"files\":[{\"path\":\"p.yaml\",\"kind\":\"pipeline\"}]}");
    assertThat(outside.toFile().list()).containsExactlyInAnyOrder("project", "secret.yaml");
  }

  @Test
  void aFileIsSavedOnlyOverTheVersionThatWasRead() throws IOException {
    String version = versionOf("p.yaml");
    Files.writeString(folder.resolve("p.yaml"), "theirs");

    assertThat(save("p.yaml", version)).startsWith("HTTP/1.1 409");
    assertThat(save("p.yaml", "")).contains("exists already");
    assertThat(folder.resolve("p.yaml")).hasContent("theirs");
    assertThat(save("p.yaml", versionOf("p.yaml"))).startsWith("HTTP/1.1 200");
    assertThat(folder.resolve("p.yaml")).hasContent("new");
  }

  @Test
  void noAnswerShowsAnExceptionOfJava() throws IOException {
    assertThat(save("p.yaml/inner.yaml", "")).contains("Cannot write p.yaml/inner.yaml: ");
    assertThat(save("x".repeat(300) + ".yaml", "")).contains("Cannot write xxx");
    // This server has no engine to ask.
    assertThat(ask("schema", "{}"))
        .startsWith("HTTP/1.1 500")
        .endsWith("The studio could not do that. Its terminal says why.");
  }

  @Test
  void aFolderKeepsItsIdFromStartToStartAndAnotherOfItsNameHasItsOwn() throws IOException {
    String id = new Workspace(folder, Set.of()).list().id();
    Path other = Files.createDirectories(outside.resolve("other/project"));

    assertThat(ask("folder", "{}")).contains(id);
    assertThat(new Workspace(other, Set.of()).list().id()).isNotEqualTo(id);
  }

  @Test
  void aFileIsListedAsWhatItNowHolds() throws IOException {
    assertThat(ask("folder", "{}")).contains("pipeline");
    Files.writeString(folder.resolve("p.yaml"), "actions: {}\n");

    assertThat(ask("folder", "{}")).contains("workflow").doesNotContain("pipeline");
  }

  @Test
  void aStampChangesWhenItsFileOrTheFolderOfItsGlobIsMade() throws IOException {
    List<String> names = List.of("in/a.csv", "in/*.csv", "p.yaml", "no\0path");
    List<String> before = FileStamps.of(folder.resolve("p.yaml"), names);
    Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), "x");
    List<String> after = FileStamps.of(folder.resolve("p.yaml"), names);

    assertThat(before).map(String::isEmpty).containsExactly(true, true, false, true);
    assertThat(after).map(String::isEmpty).containsExactly(false, false, false, true);
    assertThat(after.get(2)).isEqualTo(before.get(2));
  }

  @Test
  void savingKeepsALinkAndThePermissions() throws IOException {
    var permissions = java.nio.file.attribute.PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(folder.resolve("p.yaml"), permissions);
    Files.createSymbolicLink(folder.resolve("link.yaml"), Path.of("p.yaml"));

    save("link.yaml", versionOf("link.yaml"));

    assertThat(folder.resolve("link.yaml")).isSymbolicLink().hasContent("new");
    assertThat(Files.getPosixFilePermissions(folder.resolve("p.yaml"))).isEqualTo(permissions);
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void aFileInAnotherEncodingIsNotOpenedSinceSavingWouldSpoilIt() throws IOException {
    Files.write(folder.resolve("p.yaml"), new byte[] {'#', (byte) 0xe9});

    assertThat(ask("read", "{'path': 'p.yaml'}")).contains("not in UTF-8");
  }
}
