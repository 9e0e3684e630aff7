package dev.millrace.transforms.http;

import dev.millrace.api.DataName;
import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.RunScope;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.json.JsonField;
import dev.millrace.libraries.web.Endpoint;
import dev.millrace.libraries.web.OwnConnection;
import dev.millrace.libraries.web.Reply;
import dev.millrace.libraries.web.Request;
import dev.millrace.libraries.web.RequestSettings;
import dev.millrace.libraries.web.WebSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a web service about its rows, or sends them there. */
@TransformType("http")
@Doc(
    "Makes a request for each row or each batch of rows, and adds fields from the reply. In the"
        + " address, a header, the body or a form, `{name}` is a field. Without `body` or `form`, a"
        + " POST, PUT or PATCH sends the row.")
public final class HttpTransform implements Transform<HttpTransform.Settings> {
  private static final int MOST_BATCH_ROWS = 100_000;

  public record Settings(
      @Inline WebSettings web,
      @Inline RequestSettings request,
      @Inline OwnConnection own,
      @Doc("A field that holds the address: a whole one, or what follows `url`.")
          @Nullable String urlField,
      @Doc("A field that holds the method, which may be any.") @Nullable String methodField,
      @Doc("A text or binary field whose value is sent as it is, in place of `body`.")
          @Nullable String contentField,
      @Doc(
              "The only statuses that are failures, in place of `accept`. With `[]`, every reply passes.")
          @Nullable List<Integer> failOn,
      @Default("{}") @Doc("The fields to add from a reply in JSON, as in `json-input`.")
          Map<String, JsonField> fields,
      @Doc("An integer field to add for the reply's status.") @Nullable String statusField,
      @Doc("A text field to add for the reply's body.") @Nullable String bodyField,
      @Doc("A binary field to add for the reply's body.") @Nullable String bytesField,
      @Doc("A field to add for the reply's headers, as a JSON object.")
          @Nullable String headersField,
      @Doc("An integer field to add for the milliseconds that the request took.")
          @Nullable String timeField,
      @Doc("How many rows to send at once, as an array of their bodies.") @Nullable Integer batch,
      @Doc("With `batch`, the JSON around that array, which stands in it as `\"{batch}\"`.")
          @Nullable Tree envelope,
      @Doc("With `batch`, the path of the reply's array, which has an item for each row.")
          @Nullable String rows) {
    public Settings {
      if (batch == null && (envelope != null || rows != null)) {
        String setting = envelope != null ? "envelope" : "rows";
        throw new Refusal(setting, setting + " is for the request of a batch; set batch too");
      } else if (batch != null && (batch < 1 || batch > MOST_BATCH_ROWS)) {
        throw new Refusal("batch", "a batch has from 1 to 100,000 rows");
      } else if (batch != null
          && (request.form() != null || Request.isSafe(methodOf(request, true)))) {
        throw new Refusal(
            "batch", "a batch is sent as a body in JSON, so not as a form, nor by GET or HEAD");
      } else if (batch != null
          && Stream.of(urlField, methodField, contentField, bytesField)
              .anyMatch(Objects::nonNull)) {
        throw new Refusal(
            "batch",
            "a batch does not go with url-field, method-field, content-field or bytes-field");
      } else if (methodField != null && request.method() != null) {
        throw new Refusal("method-field", "give either method or method-field");
      } else if (contentField != null && (request.body() != null || request.form() != null)) {
        throw new Refusal("content-field", "give only one of body, form and content-field");
      } else if (contentField != null && Request.isSafe(methodOf(request, true))) {
        throw new Refusal("method", "a GET or a HEAD has no body; use query, or another method");
      } else if (failOn != null && !request.accept().isEmpty()) {
        throw new Refusal("fail-on", "give either accept or fail-on");
      } else if (failOn != null && failOn.stream().anyMatch(code -> code < 300 || code > 599)) {
        throw new Refusal("fail-on", "fail-on takes statuses, from 300 to 599");
      }
    }

    /** Returns the method. Where a field has it, this is the one that can do the most. */
    String method() {
      return methodOf(request, batch != null || contentField != null || methodField != null);
    }

    private static String methodOf(RequestSettings request, boolean sends) {
      return (sends && request.method() == null) ? "POST" : request.methodOrUsual();
    }

    /** Throws the reply's failure, if it is one. */
    void check(Reply reply) throws IOException {
      if (failOn == null) {
        request.check(reply);
      } else if (failOn.contains(reply.status())) {
        throw reply.failure();
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    Placeholders placeholders = new Placeholders(input);
    AddressTemplate.checkOrigin(settings.web().address());
    WebSettings web = settings.web();
    Endpoint endpoint =
        (settings.urlField() != null && web.url() == null && web.connection() == null)
            ? Endpoint.anywhere(web, settings.own(), planning)
            : Endpoint.of(web, settings.own(), planning);
    DataName service =
        endpoint.isAnywhere() ? DataName.service("{" + settings.urlField() + "}") : endpoint.name();
    RowRequests requests = new RowRequests(settings, endpoint, placeholders);
    ReplyFields replies = new ReplyFields(settings);
    replies.addTo(planning.output());

    // A task of a cluster sees too few of the replies to miss a field.
    MissingFields missing =
        new MissingFields(planning.settledFields().isEmpty() ? replies.values : null);
    RunScope run = planning.runScope();
    Opener<Requester> perCopy =
        context ->
            new Requester(
                settings,
                requests,
                new ReplyReader(replies, missing, context),
                endpoint.client(context),
                run,
                context);
    Plan plan =
        settings.batch() == null
            ? Plan.eachBatch(perCopy::open).ignoringPositions().keepingOrder()
            : Plan.inSplits(new RowBatches(input, settings.batch(), perCopy)).keepingOrder();
    // Without a template, a body holds the whole row.
    List<String> all = input.fields().stream().map(Field::name).toList();
    boolean sendsRows = settings.batch() != null || !Request.isSafe(settings.method());
    LineageNotes.of(planning).hides("asks a web service", sendsRows ? all : placeholders.used());
    if (!Request.isSafe(settings.method())) {
      planning.writesTo(service);
      String method = settings.methodField() == null ? settings.method() + " " : "";
      return plan.withSideEffect("sends %srequests to %s".formatted(method, requests.origin()));
    }
    planning.readsFrom(service);
    plan = (endpoint.isRateLimited() ? plan.inOneTask() : plan).usingOnly(placeholders.used());
    // A row that was left out earlier might be the only one whose reply has some field.
    return replies.hasRequired() ? plan : plan.passingFilters(input).passingLimits(input);
  }
}
