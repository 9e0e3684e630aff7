package dev.millrace.hop.web.requests;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Sql;
import java.util.List;

/** Sends a POST for each row, of a form or of a field's text. Any status but 401 is a value. */
@ExtensionOf(point = TransformTranslator.class, name = "httppost")
public final class HttpPostTransform implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    options.off("postafile", "multipartupload");
    ServerAccess access = ServerAccess.read(options);
    RequestTarget target = RequestTarget.read(options);
    List<RequestPart> headers = arguments(options, true);
    List<RequestPart> body = arguments(options, false);
    // Hop sends these as the body too, and not in the address.
    List<RequestPart> query = RequestPart.read(options.all("lookup/query"), "parameter", "name");
    String entity = options.text("requestEntity");
    String encoding = options.text("encoding");
    String type = options.text("contentType", "text/xml");
    ReplyNames names = ReplyNames.read(options);
    return flow -> {
      Rows input = flow.input();
      WebSecrets secrets = WebSecrets.of(flow.name(), "HTTP", flow.site());
      RequestSteps request = new RequestSteps(flow);
      request.address("", secrets.address("URL", target.url()), target.field(), "''", "''");
      request.headers(headers, true);
      String charset = flow.variables().fixed(encoding);
      request.header(
          "Content-Type", flow.variables().fixed(type) + (charset.isEmpty() ? "" : "; " + charset));
      String content = "''";
      if (!body.isEmpty()) {
        content = request.pairs(body, "&", charset, false);
      } else if (!query.isEmpty()) {
        content = request.pairs(query, "&", "ISO-8859-1", false);
      } else if (!entity.isEmpty()) {
        String text = input.field(flow.variables().fixed(entity)).asText();
        content = call("hop_request_bytes", text, Sql.text("charset=" + charset));
      }
      request.setField("content-field", content);
      request.set("fail-on", List.of(401));
      flow.codeErrors("HTTPPOST001");
      request.finish(access.settings(secrets), names, "UTF-8");
    };
  }

  private static List<RequestPart> arguments(Options options, boolean headers) {
    return RequestPart.read(
        options.all("lookup/arg").stream().filter(each -> each.flag("header") == headers).toList(),
        "parameter",
        "name");
  }
}
