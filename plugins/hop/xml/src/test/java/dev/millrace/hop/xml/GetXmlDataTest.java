package dev.millrace.hop.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GetXmlDataTest {
  private static final String ORDERS =
      """
      <orders day="5">
        <order id="1"><line n="1"><sku>A &amp; B</sku><sku>second</sku></line><who> Ada </who></order>
        <order id="2"><line n="2"><sku><![CDATA[<C>]]></sku></line><line n="3"/></order>
      </orders>""";

  @TempDir Path folder;

  private HopTrial file(String text, String options) {
    HopTrial trial = new HopTrial(folder);
    trial.write("in/a.xml", text);
    return trial.add("read", "getXMLData", "file{name=${HERE}/in filemask='.*xml'} " + options);
  }

  private static String fields(String... paths) {
    StringBuilder fields = new StringBuilder("fields{");
    for (int i = 0; i < paths.length; i++) {
      fields.append("field{name=f%d xpath='%s'}".formatted(i, paths[i].replace("'", "''")));
    }
    return fields + "}";
  }

  private static List<String> rows(HopTrial trial) {
    return trial.rows("read").stream().skip(1).toList();
  }

  @Test
  void aPathGivesTheTextOfItsFirstNodeOrEmptyText() {
    assertThat(
            rows(
                file(
                    ORDERS,
                    "loopxpath=orders/order/line " + fields("../@id", "sku", "count(sku)"))))
        .containsExactly("1|A & B|2", "2|<C>|1", "2||0");
  }

  @Test
  void pathsThatLeaveTheRowSeeTheWholeDocument() {
    for (String loop :
        List.of(
            "/orders/order/line", "//line", "/*/*[name()=''order'']/line", "//order/line[@n>0]")) {
      assertThat(
              rows(
                  file(
                      ORDERS,
                      "loopxpath='"
                          + loop
                          + "' "
                          + fields(
                              "../who",
                              "count(//line)",
                              "1 + /orders/order[2]/@id",
                              "following-sibling::line/@n"))))
          .containsExactly(" Ada |3|3|", "|3|3|3", "|3|3|");
    }
  }

  @Test
  void fieldsAreTrimmedConvertedRepeatedAndNumbered() {
    String options =
        """
        loopxpath=/orders/order rownum=Y rownum_field=nr shortFileFieldName=file fields{
        field{name=id xpath=id element_type=attribut type=Integer}
        field{name=who xpath=who trim_type=both repeat=Y}
        field{name=id xpath=line[last()]/sku result_type=singlenode}}""";
    assertThat(file(ORDERS, options).rows("read"))
        .containsExactly(
            "id: integer, who: text, id_1: text, nr: integer, file: text",
            "1|Ada|<sku>A &amp; B</sku>|1|a.xml",
            "2|Ada||2|a.xml");
  }

  @Test
  void aDefaultNamespaceNeedsNamespaceAwareness() {
    String text = "<a xmlns='urn:a' xmlns:p='urn:p'><b><c>1</c><p:c>2</p:c></b></a>";
    String options = " loopxpath=/a/b " + fields("c", "p:c", "descendant::c", "namespace-uri()");
    assertThat(rows(file(text, "namespaceaware=Y" + options))).containsExactly("1|2|1|urn:a");
    assertThat(rows(file(text, options))).isEmpty();
  }

  @Test
  void aTokenIsAValueWhateverQuotesItHolds() {
    String text = "<a><b>it's</b><c k=\"it's\">found</c></a>";
    assertThat(rows(file(text, "usetoken=Y loopxpath=/a/b " + fields(".", "../c[@k=@_f0-]"))))
        .containsExactly("it's|found");
  }

  @Test
  void aPrunePathForgetsEachOfItsElementsAndALimitEndsTheRows() {
    assertThat(
            rows(
                file(
                    ORDERS,
                    "prunePath=/orders/order limit=2 loopxpath=/orders/order/line "
                        + fields("@n", "count(//order)", "/orders/@day"))))
        .containsExactly("1|1|5", "2|1|5");
  }

  @Test
  void badDocumentsAndValuesGoToTheErrorHop() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("in", "xml: String", "<a><b>1</b><b>x</b></a>", "<a><b>2</b>")
            .then(
                "read",
                "getXMLData",
                "IsInFields=Y XmlField=xml loopxpath=/a/b fields{field{name=n xpath=. type=Integer}}")
            .errors("read", "bad", "fields_valuename=field codes_valuename=code");
    assertThat(rows(trial)).containsExactly("<a><b>1</b><b>x</b></a>|1");
    assertThat(trial.rows("bad"))
        .containsExactly(
            "xml: text, n: integer, field: text, code: text",
            "<a><b>1</b><b>x</b></a>|~|~|GetXMLData001",
            "<a><b>2</b>|~|xml|GetXMLData002");
  }

  @Test
  void aFieldMayNameTheFiles() {
    HopTrial trial = new HopTrial(folder);
    trial.write("a.xml", ORDERS);
    trial.write("empty.xml", "");
    trial
        .grid("in", "name: String", "${HERE}/empty.xml", "${HERE}/a.xml")
        .then(
            "read",
            "getXMLData",
            "IsInFields=Y IsAFile=Y IsIgnoreEmptyFile=Y XmlField=name loopxpath=/orders "
                + fields("@day"));
    assertThat(rows(trial)).containsExactly("${HERE}/a.xml|5");
  }

  @Test
  void theFilesMayBeInAnArchive() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("in.zip"), Map.of("create", "true"))) {
      Files.writeString(zip.getPath("a.xml"), ORDERS);
    }
    String options =
        "file{name=zip:file://${HERE}/in.zip!/ filemask=.*xml} shortFileFieldName=file loopxpath=/orders ";
    assertThat(rows(new HopTrial(folder).add("read", "getXMLData", options + fields("@day"))))
        .containsExactly("5|a.xml");
  }

  @Test
  void nothingOutsideTheDocumentIsRead() {
    Path other = new HopTrial(folder).write("other.txt", "<a>private</a>");
    String text = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><a>&e;</a>";
    assertThat(file(text, "loopxpath=/a " + fields(".")).failure())
        .contains("a.xml:1", "never read");
    assertThat(
            file("<a/>", "loopxpath=/a " + fields("document('" + other.toUri() + "')")).refusal())
        .contains("is no XPath that is supported");
  }

  @Test
  void aBadValueNamesItsFileAndField() {
    assertThat(file(ORDERS, "loopxpath=//who fields{field{name=n xpath=. type=Integer}}").failure())
        .contains("a.xml", "field \"n\"", "not a number");
  }

  @Test
  void onlyGoodRowsHaveANumberAndCountTowardsTheLimit() {
    HopTrial trial =
        file(
                "<a><b>x</b><b>1</b><b>y</b><b>2</b><b>z</b><b>3</b></a>",
                "loopxpath=/a/b limit=2 rownum=Y rownum_field=nr shortFileFieldName=file fields{field{name=n xpath=. type=Integer}}")
            .errors("read", "bad", "codes_valuename=code");
    assertThat(rows(trial)).containsExactly("1|1|a.xml", "2|2|a.xml");
    assertThat(trial.rows("bad").stream().skip(1))
        .containsExactly("~|~|a.xml|GetXMLData001", "~|~|a.xml|GetXMLData001");
  }

  @Test
  void aByteOrderMarkOrElseTheOptionGivesTheEncoding() throws IOException {
    String text = "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>";
    Path file = folder.resolve("in/a.xml");
    HopTrial latin = file("", "encoding=ISO-8859-1 loopxpath=/a " + fields("."));
    HopTrial usual = file("", "loopxpath=/a " + fields("."));
    Files.writeString(file, text, StandardCharsets.ISO_8859_1);
    assertThat(rows(latin)).containsExactly("é");
    // As in Hop, the declaration does not count.
    assertThat(usual.failure()).contains("not valid UTF-8");
    Files.writeString(file, text, StandardCharsets.UTF_16);
    assertThat(rows(usual)).containsExactly("é");
  }

  @Test
  void noFileFailsUnlessThatIsAllowed() {
    String options = "file{name=${HERE} filemask=.*xml} loopxpath=/a " + fields(".");
    assertThat(new HopTrial(folder).add("read", "getXMLData", options).failure())
        .contains("no file was found");
    assertThat(
            rows(new HopTrial(folder).add("read", "getXMLData", "doNotFailIfNoFile=Y " + options)))
        .isEmpty();
  }
}
