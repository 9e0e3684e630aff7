package dev.millrace.cli.tests;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the XML that CI servers read: a suite for each file. */
public final class JunitXml {
  /** What XML 1.0 cannot hold, even escaped. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;

  private JunitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static String of(List<TestResult> results) {
    StringWriter text = new StringWriter();
    try {
      new JunitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .document(results);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to memory failed", e);
    }
    return text + "\n";
  }

  private void document(List<TestResult> results) throws XMLStreamException {
    Map<Path, List<TestResult>> suites = new LinkedHashMap<>();
    results.forEach(
        result -> suites.computeIfAbsent(result.file(), absent -> new ArrayList<>()).add(result));
    xml.writeStartDocument("UTF-8", "1.0");
    start("testsuites", "millrace", results);
    for (Map.Entry<Path, List<TestResult>> suite : suites.entrySet()) {
      start("testsuite", suite.getKey().toString(), suite.getValue());
      for (TestResult result : suite.getValue()) {
        testCase(result);
      }
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.close();
  }

  private void start(String element, String name, List<TestResult> results)
      throws XMLStreamException {
    start(element, name, results.stream().mapToDouble(TestResult::seconds).sum());
    xml.writeAttribute("tests", "" + results.size());
    xml.writeAttribute("failures", "" + TestResult.count(results, TestResult.Verdict.FAILED));
    xml.writeAttribute("errors", "" + TestResult.count(results, TestResult.Verdict.REFUSED));
  }

  private void start(String element, String name, double seconds) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    xml.writeAttribute("name", legal(name));
    xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", seconds));
  }

  private void testCase(TestResult result) throws XMLStreamException {
    start("testcase", result.name(), result.seconds());
    xml.writeAttribute("classname", legal(result.file().toString()));
    if (result.verdict() != TestResult.Verdict.PASSED) {
      xml.writeStartElement(result.verdict() == TestResult.Verdict.FAILED ? "failure" : "error");
      xml.writeAttribute("message", legal(result.message().lines().findFirst().orElse("")));
      xml.writeCharacters(legal(result.message()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String legal(String text) {
    return ILLEGAL.matcher(text).replaceAll("\ufffd");
  }
}
