package dev.millrace.hop.web.requests;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers the expressions and the settings of one request, and then adds its transforms. */
final class RequestSteps {
  private final Flow flow;
  private final Variables variables;
  private final Rows input;
  private final Map<String, Object> settings = new LinkedHashMap<>();
  private final Map<String, String> helpers = new LinkedHashMap<>();
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> taken;
  private UnaryOperator<String> failure = status -> "";

  /** Without an input, there is one request. */
  RequestSteps(Flow flow) {
    this.flow = flow;
    variables = flow.variables();
    input =
        flow.hasInput()
            ? flow.input()
            : flow.source("generate", with("rows", 1, "fields", with("hop_once", "")));
    taken = new ArrayList<>(input.names());
  }

  HopField field(String written) {
    if (!flow.hasInput()) {
      throw new Refusal(
          "it reads the field " + Failure.quote(written) + ", but no enabled hop leads to it");
    }
    return input.field(variables.fixed(written));
  }

  /** Returns the expression for a field's text, which is empty for null. */
  String text(String field) {
    return call("coalesce", field(field).asText(), "''");
  }

  void set(String setting, Object value) {
    settings.put(setting, value);
  }

  /** Has a setting name a field that holds the value of an expression. */
  void setField(String setting, String expression) {
    set(setting, helper(setting.replace("-field", ""), expression));
  }

  private String helper(String purpose, String expression) {
    String name = claim("hop_" + purpose);
    helpers.put(name, expression);
    return name;
  }

  private String claim(String wanted) {
    String name = Rows.freeName(wanted, taken);
    taken.add(name);
    return name;
  }

  /**
   * Returns the expression for some parameters as a form has them. A null one has only its name.
   *
   * @param nullIsEmpty whether that has an equals sign too
   */
  String pairs(List<RequestPart> parts, String separator, String charset, boolean nullIsEmpty) {
    StringJoiner pairs = new StringJoiner(", " + Sql.text(separator) + ", ", "concat(", ")");
    String type = "charset=" + charset;
    for (RequestPart part : parts) {
      String name = RequestFunctions.encoded(variables.fixed(part.name()), type);
      String value = nullIsEmpty ? text(part.field()) : field(part.field()).asText();
      if (!name.isEmpty()) {
        pairs.add(Sql.text(name) + ", '=' || " + call("hop_form_value", value, Sql.text(type)));
      }
    }
    return pairs.setEmptyValue("''").toString();
  }

  /**
   * Says where the requests go.
   *
   * @param base a connection's address, or empty text
   * @param url what follows that, unless {@code urlField} has a name
   * @param matrix the expression for more of the path
   * @param query that for more of the query
   */
  void address(String base, String url, String urlField, String matrix, String query) {
    boolean inField = !urlField.isEmpty();
    String home = (base.isEmpty() && !inField) ? url.replaceFirst("#.*", "") : base;
    if (!home.isEmpty()) {
      // Hop puts a variable's value in as it is.
      set("url", new Live(variables.live(home).text().replaceAll("(?<!\\$)\\$\\{", "\\${path:")));
    }
    String start = inField ? text(urlField) : variables.expression(url);
    if (!matrix.equals("''") || !query.equals("''")) {
      setField("url-field", call("hop_url", start, matrix, query));
    } else if (inField || !base.isEmpty()) {
      setField("url-field", start);
    }
  }

  /** Adds headers from fields. Those of one name are joined, or else the last wins. */
  void headers(List<RequestPart> parts, boolean joins) {
    for (RequestPart part : parts) {
      String name = variables.fixed(part.name()).strip();
      // The client sees to these.
      if (!name.matches("(?i)content-length|connection|accept-encoding")) {
        headers.merge(name, text(part.field()), (a, b) -> joins ? call("concat", a, "', '", b) : b);
      }
    }
  }

  /** Returns the expression for a header, which is added unless a field gives it. */
  String header(String name, String usual) {
    return headers.computeIfAbsent(name, absent -> Sql.text(usual));
  }

  /** Fails the rows for which a condition holds, which is made from the status's expression. */
  void failIf(UnaryOperator<String> condition) {
    failure = condition;
  }

  /**
   * Adds the transforms, and gives their rows.
   *
   * @param charset that of the reply; empty text for the one that it names, or null to keep bytes
   */
  void finish(Map<String, Object> access, ReplyNames names, @Nullable String charset) {
    Map<HopField, String> kept = new LinkedHashMap<>();
    if (flow.hasInput()) {
      input.fields().forEach(field -> kept.put(field, field.name()));
    }
    Map<String, String> templates = new LinkedHashMap<>();
    headers.forEach(
        (name, value) ->
            templates.put(
                name,
                value.matches("'[^'{\\\\]*'")
                    ? value.substring(1, value.length() - 1)
                    : "{" + helper("header", value) + "}"));
    settings.putAll(with("headers", templates.isEmpty() ? null : templates));
    settings.putAll(access);
    settings.putIfAbsent("retries", 0);

    Map<HopField, String> added = new LinkedHashMap<>();
    if (charset == null) {
      add(added, names.body(), HopType.BINARY, () -> reply("bytes"));
    } else {
      add(
          added,
          names.body(),
          HopType.STRING,
          () -> call("hop_reply_text", reply("bytes"), type(charset)));
    }
    add(added, names.status(), HopType.INTEGER, () -> reply("status"));
    add(added, names.time(), HopType.INTEGER, () -> reply("time"));
    add(added, names.headers(), HopType.STRING, () -> call("hop_json_escape", reply("headers")));
    added.keySet().forEach(field -> kept.put(field, field.name()));
    String status = reply("status");

    Rows rows = helpers.isEmpty() ? input : input.then("calculate", with("fields", helpers));
    rows = rows.then("http", settings);
    if (!failure.apply(status).isEmpty()) {
      rows =
          rows.then(
              "filter", with("where", call("hop_status_unless", status, failure.apply(status))));
      flow.reject(rows.output("errors"));
    }
    flow.give(rows.calculate(added).select(kept));
  }

  private void add(
      Map<HopField, String> added, String written, HopType type, Supplier<String> value) {
    String name = variables.fixed(written);
    if (!name.isEmpty()) {
      added.put(new HopField(claim(name), type), value.get());
    }
  }

  private String type(String charset) {
    return charset.isEmpty()
        ? call(
            "regexp_extract",
            reply("headers"),
            Sql.text("(?i)\"content-type\":\"((?:[^\"\\\\]|\\\\.)*)"),
            "1")
        : Sql.text("charset=" + charset);
  }

  /** Returns the field for a part of the reply, and asks for that. */
  private String reply(String part) {
    return settings.computeIfAbsent(part + "-field", absent -> claim("hop_" + part)).toString();
  }
}
