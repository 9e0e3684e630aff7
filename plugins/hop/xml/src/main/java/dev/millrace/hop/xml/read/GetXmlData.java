package dev.millrace.hop.xml.read;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.unless;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Trim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A row for each node that an XPath finds in files, or in a field. */
@ExtensionOf(point = TransformTranslator.class, name = "getxmldata")
public final class GetXmlData implements TransformTranslator {
  private static final Pattern TOKEN = Pattern.compile("@_([^-]*)-");

  /** A field that is read from the document. */
  private record XmlColumn(
      HopField field, String path, boolean attribute, boolean markup, Trim trim, boolean repeat) {
    static XmlColumn read(Options options) {
      return new XmlColumn(
          HopField.read(options),
          options.text("xpath"),
          options.choice(
              "element_type",
              Map.of("", false, "node", false, "attribut", true, "attribute", true)),
          options.choice("result_type", Map.of("", false, "valueof", false, "singlenode", true)),
          Trim.read(options, "trim_type"),
          options.flag("repeat"));
    }

    Object settings(Variables variables, UnaryOperator<String> tokens) {
      String found =
          attribute
              ? variables.fixed(path).replaceFirst("(?s)^(.*/|)(?=[^@/][^/]*$)", "$1@")
              : path;
      Format format = field.format();
      String mask = format.maskForParsing(field.type());
      List<String> symbols =
          format.symbols().entrySet().stream()
              .map(symbol -> symbol.getKey() + "=" + symbol.getValue())
              .toList();
      Live live = variables.live(tokens.apply(found));
      Map<String, Object> settings =
          with(
              "path", live,
              "type", field.type() == HopType.STRING ? null : field.type(),
              "markup", onlyIf(markup),
              "format", mask.isEmpty() ? null : mask,
              "symbols", symbols.isEmpty() ? null : String.join("|", symbols),
              "trim", trim == Trim.NONE ? null : trim,
              "repeat", onlyIf(repeat));
      return settings.size() == 1 ? live : settings;
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    boolean fromField = options.flag("IsInFields");
    boolean namesFile = options.flag("IsAFile") || !fromField;
    if (namesFile) {
      traits.readsCommitted(Store.FILES);
    }
    if (options.flag("readurl") && !namesFile) {
      throw new Unsupported("reading XML from an address in a field");
    }
    options.off("validating");
    options.ignore("addresultfile");
    FileList files = FileList.read(options, !fromField);
    String field = options.text("XmlField");
    String loop = options.text("loopxpath");
    String prune = options.text("prunePath");
    boolean usesTokens = options.flag("usetoken");
    List<XmlColumn> columns = options.all("fields/field").stream().map(XmlColumn::read).toList();
    List<DetailField> details = new ArrayList<>();
    details.add(DetailField.read(options, "include", FileDetail.PATH, 250));
    details.add(DetailField.read(options, "rownum", FileDetail.ROW_NUMBER, 10));
    details.addAll(DetailField.aboutTheFile(options));
    details.removeIf(detail -> detail.name().isEmpty());
    int limit = options.integer("limit", 0);
    String encoding = options.text("encoding", "UTF-8");
    Map<String, Object> rules =
        with(
            "skip-empty", onlyIf(options.flag("IsIgnoreEmptyFile")),
            "needs-files", onlyIf(!options.flag("doNotFailIfNoFile") && !fromField),
            "namespace-aware", onlyIf(options.flag("namespaceaware")),
            "comments", unless(!options.flag("ignorecomments")));
    return flow -> {
      Variables variables = flow.variables();
      List<String> names = new ArrayList<>(fromField ? flow.input().names() : List.of());
      List<HopField> added = new ArrayList<>();
      UnaryOperator<HopField> add =
          wanted -> {
            HopField named = wanted.named(Rows.freeName(variables.fixed(wanted.name()), names));
            names.add(named.name());
            added.add(named);
            return named;
          };
      Map<String, Object> fields = new LinkedHashMap<>();
      for (XmlColumn column : columns) {
        fields.put(
            add.apply(column.field()).name(),
            column.settings(variables, path -> usesTokens ? withVariables(path, columns) : path));
      }
      Map<String, FileDetail> listed = new LinkedHashMap<>();
      details.forEach(detail -> listed.put(add.apply(detail.field()).name(), detail.detail()));
      Map<String, Object> settings =
          with(
              "encoding", namesFile ? variables.live(encoding) : null,
              "rows", variables.live(loop),
              "prune", fromField || prune.isBlank() ? null : variables.live(prune),
              "fields", fields,
              "details", listed.isEmpty() ? null : listed,
              "limit", limit > 0 && !flow.handlesErrors() ? limit : null,
              "problems", onlyIf(flow.handlesErrors()));
      settings.putAll(rules);
      Rows rows =
          fromField
              ? XmlSource.reading(flow, field, !namesFile, "hop-xml-input", settings)
              : XmlSource.reading(flow, files, "hop-xml-input", settings);
      if (flow.handlesErrors()) {
        rows = withoutProblems(rows, listed, limit);
        List<String> kept = Stream.concat(names.stream(), HopXmlInput.PROBLEM.stream()).toList();
        Rows failed = rows.output("rejected").keep(kept).describe(added);
        List<HopField> problem = HopXmlInput.PROBLEM.stream().map(failed::field).toList();
        flow.rejectOnly(failed, problem.get(0), problem.get(1), problem.get(2));
      }
      flow.give(rows.keep(names).describe(added));
    };
  }

  /** Rejects the rows that tell of a problem. Only the others have a number, and meet the limit. */
  private static Rows withoutProblems(Rows all, Map<String, FileDetail> details, int limit) {
    String good = HopXmlInput.PROBLEM.get(0) + " is null";
    String count = all.freeName("hop_count");
    Map<HopField, String> numbers = new LinkedHashMap<>();
    details.forEach(
        (name, detail) -> {
          if (detail == FileDetail.ROW_NUMBER) {
            numbers.put(all.field(name), "case when %s then %s end".formatted(good, count));
          }
        });
    Rows rows = all;
    if (limit > 0 || !numbers.isEmpty()) {
      rows =
          rows.then(
              "window", with("fields", with(count, "count(case when " + good + " then 1 end)")));
    }
    if (limit > 0) {
      rows =
          rows.then(
              "filter", with("where", "%s - if(%s, 1, 0) < %s".formatted(count, good, limit)));
    }
    return rows.calculate(numbers).then("filter", with("where", good));
  }

  /** Hop pastes a field's value in place of its token. As a variable, a quote in it stays text. */
  private static String withVariables(String path, List<XmlColumn> columns) {
    return TOKEN
        .matcher(path)
        .replaceAll(
            token -> {
              String text = token.group(1);
              for (int i = 0; i < columns.size(); i++) {
                if (columns.get(i).field().name().equalsIgnoreCase(token.group(1))) {
                  text = "($field" + (i + 1) + ")";
                }
              }
              return Matcher.quoteReplacement(text);
            });
  }
}
