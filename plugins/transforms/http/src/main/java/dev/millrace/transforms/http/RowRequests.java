package dev.millrace.transforms.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Secret;
import dev.millrace.libraries.json.writing.JsonRowWriter;
import dev.millrace.libraries.json.writing.JsonWriter;
import dev.millrace.libraries.web.Content;
import dev.millrace.libraries.web.Endpoint;
import dev.millrace.libraries.web.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the requests for rows. Copies share it. */
final class RowRequests {
  private static final int USUAL_BODY_BYTES = 256;

  private static final Pattern METHOD = Pattern.compile("(?!CONNECT$)[A-Z][A-Z0-9_-]{0,63}");

  private final Endpoint endpoint;
  private final Request blank;
  private final TextTemplate.@Nullable Slot urlField;
  private final TextTemplate.@Nullable Slot methodField;
  private final TextTemplate.@Nullable Slot contentField;
  private final AddressTemplate address;
  private final Map<String, TextTemplate> headers = new LinkedHashMap<>();
  private final @Nullable JsonTemplate body;
  private final @Nullable Map<String, TextTemplate> form;
  private final @Nullable Envelope envelope;

  RowRequests(HttpTransform.Settings settings, Endpoint endpoint, Placeholders placeholders) {
    this.endpoint = endpoint;
    blank = endpoint.request(settings.method());
    urlField = slot(settings.urlField(), placeholders);
    methodField = slot(settings.methodField(), placeholders);
    contentField = slot(settings.contentField(), placeholders);
    address = new AddressTemplate(endpoint.url(), settings.web().query(), placeholders);
    if (urlField != null && address.hasFields()) {
      throw new Refusal("url", "with url-field, the url can have no other field");
    }
    settings
        .web()
        .headers()
        .forEach((name, value) -> headers.put(name, header(name, value, placeholders)));
    if (settings.batch() != null && !placeholders.used().isEmpty()) {
      throw new Refusal(
          "batch",
          "the rows of a batch share one address and its headers, so those can have no field");
    }
    envelope = settings.batch() == null ? null : new Envelope(settings.envelope());
    Map<String, Argument> values = settings.request().form();
    form = values == null ? null : parsed(values, placeholders);
    if (settings.request().body() != null) {
      body = JsonTemplate.of(settings.request().body(), placeholders);
    } else if (envelope != null || (form == null && blank.method().matches("POST|PUT|PATCH"))) {
      body = new JsonRowWriter(placeholders.fields(), true)::write;
    } else {
      body = null;
    }
  }

  private static TextTemplate.@Nullable Slot slot(
      @Nullable String name, Placeholders placeholders) {
    return name == null ? null : placeholders.slot(name);
  }

  /** The usual refusal would quote what may be part of a secret. */
  private static TextTemplate header(String name, Secret value, Placeholders placeholders) {
    try {
      return placeholders.parse(value.reveal(), value.origin());
    } catch (Refusal e) {
      throw new Refusal(
          name,
          "the header "
              + Failure.quote(name)
              + " has a name in braces that is no field's; for the braces themselves, write \\{");
    }
  }

  private static Map<String, TextTemplate> parsed(
      Map<String, Argument> values, Placeholders placeholders) {
    Map<String, TextTemplate> parsed = new LinkedHashMap<>();
    values.forEach((name, value) -> parsed.put(name, placeholders.parse(value)));
    return parsed;
  }

  String origin() {
    return urlField == null ? address.origin() : "the addresses in " + urlField.field().name();
  }

  /** Returns the request for one row, or throws a {@link Failure}. */
  Request forRow(Batch batch, int row) {
    Request request = bare(batch, row);
    if (methodField == null || !request.method().matches("GET|HEAD|OPTIONS")) {
      request = request.with(content(batch, row));
    }
    for (Map.Entry<String, TextTemplate> header : headers.entrySet()) {
      // Another origin gets the row's own values, and nothing that the file holds.
      if (header.getValue().whole() == null && !endpoint.isHome(request.address())) {
        continue;
      }
      try {
        request =
            request.withHeader(header.getKey(), header.getValue().fill(batch, row, "a header"));
      } catch (Refusal e) {
        throw new Failure(String.valueOf(e.getMessage()));
      }
    }
    return request;
  }

  private Request bare(Batch batch, int row) {
    String method = blank.method();
    if (methodField != null) {
      method = methodField.text(batch, row, "the method").strip().toUpperCase(Locale.ROOT);
      if (!METHOD.matcher(method).matches()) {
        throw methodField.unfit("is no method, such as GET or POST");
      }
    }
    if (urlField == null) {
      return new Request(method, address.fill(batch, row), blank.headers(), null);
    }
    Request request = endpoint.request(method, urlField.text(batch, row, "the address"));
    return endpoint.isHome(request.address())
        ? request.to(address.withQuery(request.address(), batch, row))
        : request;
  }

  /** Returns the one request that stands for those of some rows. */
  Request combined(List<Request> requests) {
    Request first = requests.get(0);
    return envelope == null
        ? first
        : first.with(
            envelope.around(
                requests.stream().map(each -> requireNonNull(each.content())).toList()));
  }

  private @Nullable Content content(Batch batch, int row) {
    if (contentField != null) {
      return contentField.value(batch, row, "the body") instanceof byte[] bytes
          ? new Content("application/octet-stream", bytes)
          : new Content(
              contentField.field().hints().json()
                  ? "application/json"
                  : "text/plain; charset=UTF-8",
              contentField.text(batch, row, "the body").getBytes(UTF_8));
    } else if (body != null) {
      JsonWriter json = new JsonWriter(USUAL_BODY_BYTES);
      body.write(batch, row, json);
      return Content.json(json.toByteArray());
    } else if (form == null) {
      return null;
    }
    Map<String, String> values = new LinkedHashMap<>();
    form.forEach(
        (name, value) -> {
          // A form has no null.
          TextTemplate.Slot whole = value.whole();
          if (whole == null || !whole.isNull(batch, row)) {
            values.put(name, value.fill(batch, row, "a text in the form"));
          }
        });
    return Content.form(values);
  }
}
