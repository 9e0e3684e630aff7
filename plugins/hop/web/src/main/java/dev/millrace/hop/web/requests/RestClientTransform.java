package dev.millrace.hop.web.requests;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Sends a request of any method for each row. Its status is a value, unless it is to be retried.
 */
@ExtensionOf(point = TransformTranslator.class, name = "rest")
public final class RestClientTransform implements TransformTranslator {
  private static final String PLAIN = "text/plain; charset=UTF-8";
  private static final Map<String, String> CONTENT_TYPES =
      Map.of(
          "XML", "application/xml; charset=UTF-8",
          "JSON", "application/json; charset=UTF-8",
          "OCTET STREAM", "application/octet-stream",
          "XHTML", "application/xhtml+xml; charset=UTF-8",
          "FORM URLENCODED", "application/x-www-form-urlencoded; charset=ISO-8859-1",
          "ATOM XML", "application/atom+xml; charset=UTF-8",
          "SVG XML", "application/svg+xml; charset=UTF-8",
          "TEXT XML", "text/xml; charset=UTF-8");

  @Override
  public Recipe read(Options options, Traits traits) {
    options.off("streamingEnabled");
    options.ignore("streamingFormat", "streamingEventNameField", "streamingEventIdField");
    options.ignore("maxPagesLoops", "resultSplitPath", "methodFieldName");
    String connection = options.text("connection_name");
    if (connection.isEmpty()) {
      // Only a connection says how to find the next page.
      options.ignore("paginationEnabled");
    } else {
      options.off("paginationEnabled");
    }
    ServerAccess own = connection.isEmpty() ? ServerAccess.read(options) : superseded(options);
    RequestTarget target = RequestTarget.read(options);
    String method = options.text("method");
    String methodField = options.flag("dynamicMethod") ? options.required("methodFieldName") : "";
    List<RequestPart> headers = RequestPart.read(options.all("headers/header"), "name", "field");
    List<RequestPart> query =
        RequestPart.read(options.all("parameters/parameter"), "name", "field");
    List<RequestPart> matrix =
        RequestPart.read(options.all("matrixParameters/matrixParameter"), "name", "field");
    String bodyField = options.text("bodyField");
    String type = CONTENT_TYPES.getOrDefault(options.text("applicationType"), PLAIN);
    RestRetries retries = RestRetries.read(options);
    ReplyNames names = ReplyNames.read(options);
    boolean binary = options.flag("result/binary");
    return flow -> {
      Variables variables = flow.variables();
      WebSecrets secrets = WebSecrets.of(flow.name(), "HTTP", flow.site());
      String url = secrets.address("URL", target.url());
      String base = "";
      ServerAccess access = own;
      if (!connection.isEmpty()) {
        Options saved = Metadata.read("restconnection", variables.fixed(connection), variables);
        secrets = WebSecrets.of(variables.fixed(connection), "REST", flow.site());
        base = secrets.address("URL", saved.text("base_url").strip());
        access = ServerAccess.ofConnection(saved);
      }
      RequestSteps request = new RequestSteps(flow);
      // Hop goes by the method in its dialog for these, even if a field gives another.
      boolean hasParameters = !method.matches("|HEAD|OPTIONS");
      boolean hasBody = hasParameters && !method.equals("GET") && !bodyField.isEmpty();
      request.address(
          base,
          url,
          target.field(),
          (hasParameters && !matrix.isEmpty())
              ? "';' || " + request.pairs(matrix, ";", "UTF-8", true)
              : "''",
          request.pairs(hasParameters ? query : List.of(), "&", "UTF-8", false));
      request.headers(headers, false);
      request.header("Accept", type.replaceFirst(";.*", ""));
      if (setMethod(request, variables.fixed(method), methodField, retries)) {
        String sent = request.header("Content-Type", type);
        request.setField("content-field", hasBody ? content(request, bodyField, sent) : "''");
      }
      flow.codeErrors("Rest001");
      request.finish(access.settings(secrets), names, binary ? null : "");
    };
  }

  /** A connection takes the place of all these. */
  private static ServerAccess superseded(Options options) {
    options.ignore("proxyHost", "proxyPort", "httpLogin", "httpPassword", "preemptive");
    options.ignore("non_preemptive_basic_auth", "trustStoreFile", "trustStorePassword");
    options.ignore("ignoreSsl", "connectionTimeout", "readTimeout");
    return secrets -> Map.of();
  }

  /** Returns whether a request may have a body. */
  private static boolean setMethod(
      RequestSteps request, String written, String field, RestRetries retries) {
    if (!field.isEmpty()) {
      request.setField("method-field", request.text(field));
      retries.applyByRow(request, request.text(field));
      return true;
    }
    String method = written.strip().toUpperCase(Locale.ROOT);
    if (method.matches("GET|HEAD|POST|PUT|PATCH|DELETE")) {
      request.set("method", method);
    } else if (method.matches("[A-Z][A-Z0-9_-]*")) {
      request.setField("method-field", Sql.text(method));
    } else {
      throw new Refusal(Failure.quote(written) + " is no method, such as GET or POST");
    }
    retries.apply(request, method);
    return !method.matches("GET|HEAD|OPTIONS");
  }

  private static String content(RequestSteps request, String field, String type) {
    return request.field(field).type() == HopType.BINARY
        ? call("coalesce", request.field(field).sql(), "encode('')")
        : call("hop_request_bytes", request.text(field), type);
  }
}
