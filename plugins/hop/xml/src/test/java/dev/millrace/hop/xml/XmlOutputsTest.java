package dev.millrace.hop.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlOutputsTest {
  private static final String DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>\n";
  private static final String GROUPED =
      """
      blank_line_after_xml_decl=Y tree{name=all children{node{name=team group_by=Y mapped_field=team children{
      node{name=id kind=Attribute mapped_field=team} node{name=who loop=Y mapped_field=who}}}}}""";

  @TempDir Path folder;

  private HopTrial people() {
    return new HopTrial(folder)
        .grid("in", "team: Integer, who: String", "1|<A> & \"B\"", "1|", "2|€");
  }

  @Test
  void xmlOutputWritesAnElementForEachRowAndPassesItOn() {
    HopTrial trial =
        people()
            .then(
                "write",
                "XMLOutput",
                "name_space=urn:a file{name=${HERE}/out extention=xml} fields{field{name=who element=name} field{name=team content_type=Attribute} field{name=team format=00}}");
    trial.run();
    assertThat(folder.resolve("out.xml"))
        .hasBinaryContent(
            (DECLARATION
                    + """
            <Rows xmlns="urn:a">
            <Row team="01"><name>&lt;A> &amp; "B"</name> <team>01</team></Row>
            <Row team="01"><name/> <team>01</team></Row>
            <Row team="02"><name>€</name> <team>02</team></Row>
            </Rows>
            """)
                .getBytes(UTF_8));
    assertThat(trial.rows("write")).hasSize(4).startsWith("team: integer, who: text");
  }

  @Test
  void filesAreSplitAndACharacterOutsideTheEncodingIsAReference() {
    people()
        .then(
            "write",
            "XMLOutput",
            "encoding=ISO-8859-1 file{name=${HERE}/out extension=xml splitevery=2}")
        .run();
    assertThat(folder.resolve("out_00001.xml")).content().hasLineCount(5);
    assertThat(folder.resolve("out_00002.xml"))
        .content()
        .contains("ISO-8859-1", "<Rows>\n<Row><team>2</team> <who>&#x20ac;</who></Row>\n</Rows>");
  }

  @Test
  void noRowsGiveAnEmptyRootInTheArchive() throws IOException {
    new HopTrial(folder)
        .grid("in", "a: String")
        .then("write", "XMLOutput", "file{name=${HERE}/out extension=xml zipped=Y}")
        .run();
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("out.zip"))) {
      assertThat(Files.readString(zip.getPath("out.xml")))
          .isEqualTo(DECLARATION + "<Rows>\n</Rows>\n");
    }
  }

  @Test
  void aNameThatXmlCannotHoldIsRefused() {
    assertThat(
            people()
                .then(
                    "write",
                    "XMLOutput",
                    "file{name=${HERE}/out} fields{field{name=who element='a b'}}")
                .refusal())
        .contains("\"a b\" cannot be a name");
  }

  @Test
  void aTreeStartsAnElementForEachGroupAndHasASchema() {
    people()
        .then(
            "write",
            "AdvancedXMLOutput",
            "generate_xsd=Y file{name=${HERE}/out extension=xml} " + GROUPED)
        .run();
    assertThat(folder.resolve("out.xml"))
        .content(UTF_8)
        .isEqualTo(
            DECLARATION
                + "<all>\n<team id=\"1\">\n<who>&lt;A> &amp; \"B\"</who>\n\n</team>\n<team id=\"2\">\n<who>€</who>\n</team>\n</all>\n");
    assertThat(folder.resolve("out.xsd"))
        .content()
        .contains("<xs:attribute name=\"id\" type=\"xs:long\" use=\"optional\"/>");
  }

  @Test
  void eachDocumentMayGoIntoAField() {
    assertThat(
            people()
                .then(
                    "write",
                    "AdvancedXMLOutput",
                    "operation_type=outputvalue compact_file=Y file{splitevery=2} " + GROUPED)
                .rows("write"))
        .hasSize(3)
        .endsWith("2|€|" + DECLARATION.strip() + "<all><team id=\"2\"><who>€</who></team></all>");
  }

  @Test
  void aMalformedFragmentFailsTheRunAndLeavesNoFile() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("in", "x: String", "<a/>", "<a>")
            .then(
                "write",
                "AdvancedXMLOutput",
                "file{name=${HERE}/out} tree{name=all children{node{name=row loop=Y children{node{name=x kind=DocumentFragment mapped_field=x}}}}}");
    assertThat(trial.failure()).contains("<a>", "not valid XML");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void addXmlEscapesValuesAndPutsAttributesOnEarlierElements() {
    String fields =
        "fields{field{name=who} field{name=team element=t attribute=Y attributeParentName=who} field{name=who element=xml:lang attribute=Y nullif=none}}";
    assertThat(
            people()
                .then("add", "AddXML", "valueName=xml file{omitXMLheader=Y} " + fields)
                .rows("add"))
        .contains(
            "1|<A> & \"B\"|<Row xml:lang=\"&lt;A&gt; &amp; &#34;B&#34;\"><who t=\"1\">&lt;A&gt; &amp; \"B\"</who></Row>",
            "1|~|<Row xml:lang=\"none\"><who t=\"1\"/></Row>");
  }

  @Test
  void xmlJoinPutsEachElementWhereItsKeyLeads() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("target", "doc: String", "<a xmlns='urn:a'><b k=\"it's\"/><b k='2'/><none/></a>")
            .grid("source", "key: String, xml: String", "2|<c>x</c>", "it's|<c>y</c>")
            .hop("target", "join")
            .then(
                "join",
                "XMLJoin",
                "targetXmlTransform=target sourceXmlTransform=source targetXmlField=doc sourceXmlField=xml valueXmlField=out complexJoin=Y joinCompareField=key omitXmlHeader=Y omitNullValues=Y targetXPath='//b[@k=''?'']'");
    assertThat(trial.rows("join").get(1))
        .endsWith("|<a xmlns=\"urn:a\"><b k=\"it's\"><c>y</c></b><b k=\"2\"><c>x</c></b></a>");
  }

  @Test
  void theLastFileIsClosedWhetherItIsFullOrNotAlsoOnceConverted() throws IOException {
    for (int size = 1; size <= 4; size++) {
      HopTrial trial =
          people()
              .then(
                  "write",
                  "XMLOutput",
                  "file{name=${HERE}/%s/out splitevery=%1$s} fields{field{name=team}}"
                      .formatted(size));
      assertThat(
              HopTrial.engine()
                  .plan(trial.write("converted.yaml", trial.convert()), trial.options())
                  .run()
                  .failure())
          .isEmpty();
      assertThat(folder.resolve("" + size).toFile().list()).hasSize((3 + size - 1) / size);
      assertThat(Files.readString(folder.resolve(size + "/out_0000" + (3 + size - 1) / size)))
          .startsWith(DECLARATION + "<Rows>\n<Row>")
          .endsWith("<team>2</team></Row>\n</Rows>\n")
          .containsOnlyOnce("</Rows>");
    }
  }

  @Test
  void aGroupThatASplitCutsStartsAgainAndEachFileHasItsSchema() {
    people()
        .then(
            "write",
            "AdvancedXMLOutput",
            "compact_file=Y generate_xsd=Y file{name=${HERE}/out/a extension=xml splitevery=1} "
                + GROUPED)
        .run();
    assertThat(folder.resolve("out/a_00002.xml"))
        .hasContent(DECLARATION.strip() + "<all><team id=\"1\"></team></all>");
    assertThat(folder.resolve("out").toFile().list()).hasSize(6).contains("a_00003.xsd");
  }

  @Test
  void aSecondRootFailsTheRun() {
    String tree =
        "file{name=${HERE}/out} tree{name=all group_by=Y mapped_field=team children{node{name=who loop=Y}}}";
    assertThat(people().then("write", "AdvancedXMLOutput", tree).failure())
        .contains("a second root element");
  }

  @Test
  void aFragmentLosesItsDeclarationItsPrefixesAndIfAskedItsOuterTags() {
    String tree =
        "operation_type=outputvalue include_input_fields_in_output=N compact_file=Y tree{name=all children{node{name=row loop=Y children{node{name=x kind=DocumentFragment mapped_field=x strip_outer_fragment_element=Y}}}}}";
    assertThat(
            new HopTrial(folder)
                .grid(
                    "in",
                    "x: String",
                    "<?xml version='1.0'?><a><p:b xmlns:p='u' k='\"'>&#60;</p:b></a>",
                    "")
                .then("write", "AdvancedXMLOutput", tree)
                .rows("write"))
        .containsExactly(
            "outputXml: text",
            DECLARATION.strip() + "<all><row><b k=\"&quot;\">&lt;</b></row><row/></all>");
  }

  @Test
  void addXmlPutsAnAttributeOnTheRootIfItsElementIsLeftOut() {
    String options =
        "encoding=US-ASCII file{omitNullValues=Y} fields{field{name=who} field{name=team attribute=Y attributeParentName=who}}";
    String declaration = "<?xml version=\"1.0\" encoding=\"US-ASCII\"?>";
    assertThat(people().then("add", "AddXML", options).rows("add"))
        .contains(
            "1|~|" + declaration + "<Row team=\"1\"/>",
            "2|€|" + declaration + "<Row><who team=\"2\">&#x20ac;</who></Row>");
  }
}
