package dev.millrace.hop.mail;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.Options;
import dev.millrace.hop.fixtures.HopTrial;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendMailTest {
  private static final String LOGIN = "use_auth=Y auth_user=ann auth_password=";

  /** The word password, as Hop saves it. */
  private static final String DISGUISED = "Encrypted 2be98afc86aa7f2e4bb18bd63c99dbdde";

  private static GreenMail post;

  @TempDir Path folder;
  HopTrial files;

  @BeforeAll
  static void start() {
    ServerSetup setup = new ServerSetup(0, "127.0.0.1", "smtp");
    setup.setServerStartupTimeout(60_000);
    post = new GreenMail(setup);
    post.start();
    post.setUser("ann@example.com", "ann", "password");
  }

  @AfterAll
  static void stop() {
    post.stop();
  }

  @BeforeEach
  void setUp() throws Exception {
    files = new HopTrial(folder);
    post.purgeEmailFromAllMailboxes();
  }

  private Path workflow(String before, String options) {
    String server = "server=127.0.0.1 port=" + post.getSmtp().getPort();
    return files.write(
        "main.hwf",
        HopTrial.xml(
            """
            workflow{actions{action{name=start type=SPECIAL} action{name=before %s}
              action{name=tell type=MAIL %s replyto=etl@example.com replytoname='Night, Shift' %s}}
              hops{hop{from=start to=before unconditional=Y} hop{from=before to=tell evaluation=Y}}}"""
                .formatted(before, server, options)));
  }

  private Path workflow(String options) {
    return workflow("type=SUCCESS", options);
  }

  private Path converted(Path file) {
    return files.write(
        "main.yaml", HopTrial.engine().convert(file, files.options(), Map.of()).yaml());
  }

  private MimeMessage sentBy(Path file) {
    Options options =
        files.options().parameter("HERE", new Argument(folder.toString(), folder).asInherited());
    assertThat(HopTrial.engine().open(file, options).run().failure()).isEmpty();
    return post.getReceivedMessages()[0];
  }

  @Test
  void aPlainMessageBecomesTheNativeActionWithoutItsPassword() throws Exception {
    files.given("DAY", "Monday");
    Path file =
        workflow(
            LOGIN
                + "'"
                + DISGUISED
                + "' destination='a@example.com b@example.com' subject='Load of ${DAY}' comment=Done only_comment=Y");
    MimeMessage message = sentBy(file);
    assertThat(message.getSubject()).isEqualTo("Load of Monday");
    assertThat(message.getHeader("From", "")).isEqualTo("\"Night, Shift\" <etl@example.com>");
    assertThat(message.getContent().toString().strip()).isEqualTo("Done");

    Path saved = converted(file);
    assertThat(saved)
        .content()
        .contains("type: mail", "tell_PASSWORD: null")
        .doesNotContain("Encrypted", ": password");
    files.given("tell_PASSWORD", "password");
    sentBy(saved);
    assertThat(post.getReceivedMessages()).hasSize(4);
  }

  @Test
  void aVariableMayHoldSeveralAddressesOrMarkupAndOneForAPasswordIsNotSaved() throws Exception {
    files
        .given("TO", "a@example.com b@example.com")
        .given("TABLE", "<b>3</b>")
        .given("X", "password");
    Path file =
        workflow(
            LOGIN
                + "${X} destination=${TO} use_HTML=Y comment=${TABLE} include_date=Y contact_person=Ann");
    assertThat(converted(file)).content().contains("X: null").doesNotContain(": password");
    MimeMessage message = sentBy(converted(file));
    assertThat(message.getAllRecipients()).hasSize(2);
    assertThat(message.getContentType()).startsWith("text/html");
    assertThat(message.getContent().toString())
        .contains("<b>3</b><br>", "Workflow: main", "contact: Ann", "Message date: 2");
  }

  @Test
  void theServerCanBeOneOfTheProject() {
    files.write("project-config.json", "{}");
    files.write(
        "metadata/MailServerConnection/post.json",
        """
        {"protocol": "SMTP", "serverHost": "127.0.0.1", "serverPort": "%s", "useSecureAuthentication": false,
         "username": "ann", "password": "%s"}"""
            .formatted(post.getSmtp().getPort(), DISGUISED));
    Path file = workflow("connectionName=post destination=a@example.com");
    sentBy(file);
    assertThat(converted(file)).content().contains("post_PASSWORD: null");
  }

  @Test
  void theFilesOfTheResultAreAttachedAsTheyAreOrInOneArchive() throws Exception {
    byte[] noise = new byte[200_000];
    new Random(1).nextBytes(noise);
    files.write("out/a [1].csv", "id\n1\n");
    Files.write(folder.resolve("out/b.csv"), noise);
    String listing =
        "type=ADD_RESULT_FILENAMES fields{field{name=${Internal.Entry.Current.Folder}/out filemask=.*csv}}";
    String options =
        "destination=a@example.com include_files=Y fileTypes{fileType=GENERAL} zip_name=all.zip zip_files=";

    Multipart parts = (Multipart) sentBy(workflow(listing, options + "N")).getContent();
    assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("a [1].csv");
    assertThat(parts.getBodyPart(2).getInputStream()).hasBinaryContent(noise);

    post.purgeEmailFromAllMailboxes();
    parts = (Multipart) sentBy(converted(workflow(listing, options + "Y"))).getContent();
    assertThat(parts.getCount()).isEqualTo(2);
    assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("all.zip");
    Path archive = folder.resolve("got.zip");
    Files.copy(parts.getBodyPart(1).getInputStream(), archive);
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("a [1].csv"))).hasContent("id\n1\n");
      assertThat(zip.getInputStream(zip.getEntry("b.csv"))).hasBinaryContent(noise);
    }
  }

  @Test
  void aMessageThatMustBeSecureIsNotSentInClear() {
    Path file = workflow("destination=a@example.com use_secure_auth=Y secureconnectiontype=TLS");
    assertThat(HopTrial.engine().open(file, files.options()).run().succeeded()).isFalse();
    assertThat(post.getReceivedMessages()).isEmpty();
  }
}
