package dev.millrace.hop.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlInputStreamTest {
  private static final String USUAL =
      """
      enableTrim=Y includeDataTypeDescriptionField=Y includeXmlElementIDField=Y
      includeXmlParentElementIDField=Y includeXmlElementLevelField=Y includeXmlPathField=Y
      includeXmlParentPathField=Y includeXmlDataNameField=Y includeXmlDataValueField=Y
      """;

  @TempDir Path folder;

  private HopTrial file(String text, String options) {
    HopTrial trial = new HopTrial(folder);
    trial.write("a.xml", text);
    return trial.add("read", "XMLInputStream", USUAL + "filename=${HERE}/a.xml " + options);
  }

  @Test
  void eachTagAttributeAndTextIsARow() {
    assertThat(
            file("<a k='v'>\n <!-- no --><b> x &amp; y </b><![CDATA[z]]></a>", "")
                .rows("read")
                .stream()
                .skip(1))
        .containsExactly(
            "START_DOCUMENT|0|~|0||~|~|~",
            "START_ELEMENT|1|0|1|/a||a|~",
            "ATTRIBUTE|1|0|1|/a||k|v",
            "START_ELEMENT|2|1|2|/a/b|/a|b|~",
            "CHARACTERS|2|1|2|/a/b|/a|b|x & y",
            "END_ELEMENT|2|1|2|/a/b|/a|b|~",
            "CDATA|1|0|1|/a||a|z",
            "END_ELEMENT|1|0|1|/a||a|~",
            "END_DOCUMENT|0|~|0||~|~|~");
  }

  @Test
  void aLongTextIsOneRow() {
    String text = "x".repeat(100_000);
    assertThat(
            file("<a>" + text + "</a>", "nrRowsToSkip=2 rowLimit=3").rows("read").stream().skip(1))
        .containsExactly("CHARACTERS|1|0|1|/a||a|" + text);
  }

  @Test
  void aFieldMayHoldTheXmlAndNamesKeepTheirPrefixes() {
    assertThat(
            new HopTrial(folder)
                .grid("in", "xml: String", "<p:a xmlns:p='u'/>")
                .then(
                    "read",
                    "XMLInputStream",
                    USUAL + "sourceFromInput=Y sourceFieldName=xml enableNamespaces=Y")
                .rows("read"))
        .contains("<p:a xmlns:p='u'/>|NAMESPACE|1|0|1|/p:a||p|u");
  }

  @Test
  void theFileNameMayBeThatOfAField() {
    HopTrial trial = new HopTrial(folder);
    Path file = trial.write("a.xml", "<a/>");
    trial
        .grid("in", "name: String", file.toString())
        .then("read", "XMLInputStream", USUAL + "filename=name includeFilenameField=Y rowLimit=1");
    assertThat(trial.rows("read").stream().skip(1))
        .containsExactly(file + "|" + file + "|START_DOCUMENT|0|~|0||~|~|~");
  }

  @Test
  void aMissingFileFails() {
    assertThat(
            new HopTrial(folder)
                .add("read", "XMLInputStream", USUAL + "filename=${HERE}/no.xml")
                .failure())
        .contains("no.xml");
  }
}
