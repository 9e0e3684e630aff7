package dev.millrace.transforms.xmlinput;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.libraries.xml.XmlCharacters;
import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
  private static final String OWN_TEXT = "rows: /a/r, fields: {.: text}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTF-8, , false",
    "UTF-8, UTF-8, true",
    "UTF-8, utf-16, false",
    "ISO-8859-1, ISO-8859-1, false",
    "windows-1252, windows-1252, false",
    "UTF-16LE, UTF-16, true",
    "UTF-16BE, UTF-8, true",
    "UTF-16LE, UTF-16, false",
    "UTF-32BE, , true"
  })
  void theMarkOrTheDeclarationGivesTheEncoding(String real, String declared, boolean marked)
      throws IOException {
    String head =
        (marked ? "\ufeff" : "")
            + (declared == null ? "" : "<?xml version='1.0' encoding='" + declared + "'?>");

    assertThat(
            Sample.of(folder, (head + "<a><r>Ré</r></a>").getBytes(Charset.forName(real)))
                .texts("."))
        .containsExactly("Ré");
  }

  @Test
  void theEncodingThatAServerStatesComesBeforeTheDeclaration() throws IOException {
    byte[] content = "<?xml version='1.0' encoding='UTF-8'?><é/>".getBytes(ISO_8859_1);

    try (XmlFile xml = new XmlFile(new Download(content, ISO_8859_1), null, false)) {
      xml.next();
      assertThat(xml.local()).isEqualTo("é");
    }
  }

  @Test
  void aByteOutsideTheEncodingNamesItsLineAndTheSetting() throws IOException {
    Sample sample = Sample.of(folder, "<a>\n\n<r>Ré</r></a>".getBytes(ISO_8859_1));

    assertThat(sample.failure(OWN_TEXT)).contains("in.xml:3", "not valid UTF-8", "`encoding`");
    assertThat(sample.rows("encoding: windows-1252, " + OWN_TEXT).column("."))
        .containsExactly("Ré");
  }

  @Property(seed = "1")
  void theCharactersAreThoseThatTheJdkDecodes(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Charset charset = random.nextBoolean() ? UTF_8 : ISO_8859_1;
    byte[] bytes =
        random
            .ints(8, 0, 18)
            .mapToObj(
                bits ->
                    "x".repeat(random.nextInt(1 << bits))
                        + "é€😀".repeat(random.nextInt(1 << bits) / 8))
            .collect(joining())
            .getBytes(charset);
    StringWriter read = new StringWriter();

    new XmlCharacters(new ByteArrayInputStream(bytes), charset, false).transferTo(read);

    assertThat(read).hasToString(new String(bytes, charset));
  }

  @Test
  void charactersSurviveTheEndsOfBuffers() throws IOException {
    String text = "a😀é".repeat(50_000);

    assertThat(
            Sample.of(folder, "<a><r>%s</r><r><![CDATA[%<s]]></r></a>".formatted(text)).texts("."))
        .containsExactly(text, text);
  }

  @Test
  void everyBadRowOfALargeFileHasItsOwnLineAndText() throws IOException {
    Random random = new Random(1);
    List<String> rows = new ArrayList<>();
    for (int n = 0; n < 8000; n++) {
      rows.add(
          n % 3 == 0
              ? "<r v='x&e;'/>"
              : "<r v='é'\r\n>" + "&amp;&e;😀".repeat(random.nextInt(60)) + "<b/></r >");
    }
    Sample.of(
        folder,
        "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e 'text'>]><a>"
            + String.join("\r\n", rows)
            + "</a>");

    Rows errors =
        new Trial(folder)
            .run(Sample.read("rows: /a/r, fields: {'@v': date}"), "read.errors")
            .rows("read.errors");

    assertThat(errors.column("text")).isEqualTo(rows);
    assertThat(errors.column("line")).endsWith(8000L + 5333 - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "SYSTEM 'missing.dtd'", "PUBLIC '-//A//B' 'C:\\my files\\a.dtd'"})
  void aDoctypeAndItsSmallEntitiesWorkInAFileOfAnySize(String external) throws IOException {
    String xml =
        "<!DOCTYPE a %s [<!ENTITY e 'é'><!ENTITY co 'Caf&e;'>]><a>%s</a>"
            .formatted(external, ("<r>" + "&co;".repeat(100) + "</r>").repeat(1000));

    assertThat(Sample.of(folder, xml).texts(".")).hasSize(1000).containsOnly("Café".repeat(100));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<!DOCTYPE a [<!ENTITY x SYSTEM 'URI'>]><a><r>&x;</r></a>",
        "<!DOCTYPE a [<!ENTITY x SYSTEM 'URI'>]><a><r/><unread k='&x;'/></a>",
        "<!DOCTYPE a [<!ENTITY % p SYSTEM 'URI'> %p;]><a><r/></a>",
        "<!DOCTYPE a SYSTEM 'URI'><a><r>&x;</r></a>",
        "<!DOCTYPE a SYSTEM 'URI'><a><r k='&x;'/></a>"
      })
  void whatAnotherFileWouldSupplyIsAnError(String xml) throws IOException {
    Path other = Files.writeString(folder.resolve("other.dtd"), "<!ENTITY x 'swordfish'>");

    assertThat(Sample.of(folder, xml.replace("URI", other.toUri().toString())).failure(OWN_TEXT))
        .contains("in.xml:1", "entity", "external")
        .doesNotContain("swordfish");
  }

  @Test
  void entitiesCannotExpandWithoutBound() throws IOException {
    StringBuilder nested = new StringBuilder("<!DOCTYPE a [<!ENTITY e0 ''>");
    for (int level = 1; level < 12; level++) {
      nested.append("<!ENTITY e" + level + " '" + ("&e" + (level - 1) + ";").repeat(10) + "'>");
    }
    String wide =
        "<!DOCTYPE a [<!ENTITY e '%s'>]><a>%s</a>"
            .formatted("x".repeat(100_000), "<b>&e;</b>".repeat(10_000));

    for (String xml :
        List.of(
            nested + "]><a><r>&e11;</r></a>",
            nested + "<!ATTLIST a k CDATA '&e11;'>]><a/>",
            wide)) {
      assertThat(Sample.of(folder, xml).failure(OWN_TEXT)).contains("expand beyond the limit");
    }
  }

  @Test
  void whatIsTooDeepOrTooLargeNamesItsLimit() throws IOException {
    assertThat(Sample.of(folder, "<a>" + "<r>".repeat(2000)).failure(OWN_TEXT))
        .contains("1,000 levels");
    assertThat(Sample.of(folder, "<a><r>" + "<v>1</v>".repeat(1 << 20)).failure(OWN_TEXT))
        .contains("16 MiB");
    assertThat(Sample.of(folder, "<a><!--" + "x".repeat(17 << 20)).failure(OWN_TEXT))
        .contains("16 Mi characters");
    assertThat(Sample.of(folder, "<!DOCTYPE a [" + " ".repeat(400_000)).failure(OWN_TEXT))
        .contains("250,000");
    String names = IntStream.range(0, 120_000).mapToObj(n -> "<e" + n + "/>").collect(joining());
    assertThat(Sample.of(folder, "<a>" + names + "</a>").failure(OWN_TEXT))
        .contains("100,000 different names");
  }

  @ParameterizedTest
  @CsvSource({
    "'', the file is empty", "<a><r>1</r>, cut off", "<a><r>1</x></a>, not valid XML",
    "<a/><a/>, not valid XML", "id;name, not valid XML",
        "<a><r>&nbsp;</r></a>, \"nbsp\" is not declared",
    "' <?xml version=\"1.0\"?><a/>', very start"
  })
  void aMalformedFileFailsTheRun(String xml, String cause) throws IOException {
    assertThat(Sample.of(folder, xml).failure(OWN_TEXT)).contains("in.xml:1", cause);
  }
}
