package dev.millrace.hop.web.requests;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Sends a GET for each row. Any status but 401 is a value. */
@ExtensionOf(point = TransformTranslator.class, name = "http")
public final class HttpClientTransform implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    ServerAccess access = ServerAccess.read(options);
    RequestTarget target = RequestTarget.read(options);
    List<RequestPart> query = RequestPart.read(options.all("lookup/arg"), "parameter", "name");
    List<RequestPart> headers = RequestPart.read(options.all("lookup/header"), "parameter", "name");
    String encoding = options.text("encoding", "UTF-8");
    ReplyNames names = ReplyNames.read(options);
    return flow -> {
      WebSecrets secrets = WebSecrets.of(flow.name(), "HTTP", flow.site());
      RequestSteps request = new RequestSteps(flow);
      request.address(
          "",
          secrets.address("URL", target.url()),
          target.field(),
          "''",
          request.pairs(query, "&", "UTF-8", true));
      request.headers(headers, true);
      request.set("fail-on", List.of(401));
      flow.codeErrors("HTTP001");
      request.finish(access.settings(secrets), names, flow.variables().fixed(encoding));
    };
  }
}
