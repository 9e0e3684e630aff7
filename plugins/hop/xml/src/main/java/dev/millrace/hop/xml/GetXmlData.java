package dev.millrace.hop.xml;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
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
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import dev.millrace.hop.xml.read.HopXmlInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A row for each node that an XPath finds in files, or in a field. */
@ExtensionOf(point = TransformTranslator.class, name = "getxmldata")
public final class GetXmlData implements TransformTranslator {
  /** The field that carries each listed file's name to the reader. */
  static final String FILE = "hop xml file";

  private static final Pattern TOKEN = Pattern.compile("@_([^-]*)-");
  private static final Set<FileDetail> ADDRESSES =
      Set.of(FileDetail.PATH, FileDetail.FOLDER, FileDetail.URI);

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
              "markup", markup ? true : null,
              "format", mask.isEmpty() ? null : mask,
              "symbols", symbols.isEmpty() ? null : String.join("|", symbols),
              "trim", trim == Trim.NONE ? null : trim,
              "repeat", repeat ? true : null);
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
    boolean needsFiles = !options.flag("doNotFailIfNoFile");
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
            "skip-empty", options.flag("IsIgnoreEmptyFile") ? true : null,
            "namespace-aware", options.flag("namespaceaware") ? true : null,
            "comments", options.flag("ignorecomments") ? false : null,
            "limit", limit > 0 ? limit : null);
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
      Map<String, FileDetail> listed = new LinkedHashMap<>(Map.of(FILE, FileDetail.PATH));
      Map<HopField, String> calculated = new LinkedHashMap<>();
      boolean logsIn =
          files.entries().stream()
              .anyMatch(entry -> variables.peek(entry.name()).contains("sftp://"));
      HopField number = null;
      for (DetailField detail : details) {
        HopField named = add.apply(detail.field());
        if (detail.detail() == FileDetail.ROW_NUMBER) {
          number = named;
        } else if (fromField) {
          // Hop looks only at the files of its list.
          calculated.put(
              named,
              Map.of(FileDetail.SIZE, "0", FileDetail.HIDDEN, "false")
                  .getOrDefault(detail.detail(), Sql.constant(null, named.type().type())));
        } else {
          listed.put(named.name(), detail.detail());
          if (logsIn && ADDRESSES.contains(detail.detail())) {
            // A listing keeps the password, so that its files can be opened.
            calculated.put(
                named,
                Sql.call("regexp_replace", named.sql(), "'://([^/@:]*:[^@]*|[^/@]*)@'", "'://'"));
          }
        }
      }
      Rows input =
          fromField
              ? withText(flow.input(), field)
              : flow.source(
                  "hop-files",
                  with(
                      "files",
                      files.settings(variables),
                      "if-none",
                      needsFiles ? "fail" : "check-required",
                      "details",
                      listed));
      Map<String, Object> settings =
          with(
              "field", input.find(FILE).orElseGet(() -> input.field(field)).name(),
              "names-file", namesFile ? true : null,
              "encoding", namesFile ? variables.live(encoding) : null,
              "variables", namesFile && fromField ? FileList.variablesOf(flow.site()) : null,
              "rows", variables.live(loop),
              "prune", fromField || prune.isBlank() ? null : variables.live(prune),
              "fields", fields,
              "reject", flow.handlesErrors() ? true : null);
      settings.putAll(rules);
      Rows read = input.calculate(calculated).then("hop-xml-input", settings);
      if (flow.handlesErrors()) {
        Rows failed =
            read.output("rejected")
                .calculate(
                    number == null ? Map.of() : Map.of(number, Sql.constant(null, Type.INTEGER)));
        List<HopField> problem = HopXmlInput.PROBLEM.stream().map(failed::field).toList();
        flow.rejectOnly(
            failed
                .keep(Stream.concat(names.stream(), HopXmlInput.PROBLEM.stream()).toList())
                .describe(added),
            problem.get(0),
            problem.get(1),
            problem.get(2));
      }
      flow.give(
          (number == null ? read : read.then("sequence", with("field", number.name())))
              .keep(names)
              .describe(added));
    };
  }

  /**
   * Returns the rows, with a field's text in {@link #FILE} if it is of another type, such as
   * binary.
   */
  static Rows withText(Rows rows, String name) {
    HopField field = rows.field(name);
    return field.type().type() == Type.TEXT
        ? rows
        : rows.calculate(Map.of(new HopField(FILE, HopType.STRING), field.asText()));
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
