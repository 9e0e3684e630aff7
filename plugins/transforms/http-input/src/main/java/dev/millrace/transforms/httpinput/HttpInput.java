package dev.millrace.transforms.httpinput;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.RunScope;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.formats.ValueSettings;
import dev.millrace.libraries.json.JsonField;
import dev.millrace.libraries.json.JsonFields;
import dev.millrace.libraries.json.JsonInference;
import dev.millrace.libraries.json.JsonPath;
import dev.millrace.libraries.json.JsonRows;
import dev.millrace.libraries.web.Endpoint;
import dev.millrace.libraries.web.Request;
import dev.millrace.libraries.web.WebClient;
import dev.millrace.libraries.web.WebSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source of the rows that a web service gives as JSON. */
@TransformType("http-input")
@Doc("Reads rows from a web service that answers in JSON, page by page.")
@Ports(source = true)
public final class HttpInput implements Transform<HttpInput.Settings> {
  public record Settings(
      @Inline WebSettings web,
      @Doc("`GET` or `POST`. Without it, `POST` if there is a `body`.") @Nullable String method,
      @Doc("What to send as JSON, such as the terms of a search.") @Nullable Tree body,
      @Default("false")
          @Doc("Whether the `POST` changes nothing, so that `check` and `preview` may send it.")
          boolean readOnly,
      @Doc(
              "The path of the array that holds a reply's rows, such as `data.items`, or `$` if the reply is one row.")
          @Nullable String rows,
      @Doc(
              "The fields to read, as in `json-input`. Without it, all the pages are fetched first, and types are [guessed](values.md#guessed-types).")
          @Nullable Map<String, JsonField> fields,
      @Default("{}")
          @Doc(
              "How to get from one page to the next, or how many to read. Without it, a `Link` header is followed.")
          Pages pages,
      @Default("[]") @Doc("`200` to read the rows of such a reply even if it reports an error.")
          List<Integer> accept,
      @Inline ValueSettings values,
      @Default("{}")
          @Doc(
              "Fields to add with each row's page and its line there, as `{file: FIELD, line: FIELD}`.")
          RowOrigin origin,
      @Doc(
              "The field by which to take [only the new rows](web-services.md#only-the-new-rows), or a map with more settings.")
          @Nullable Since incremental) {
    public Settings {
      method = method == null ? (body == null ? "GET" : "POST") : Request.method(method);
      if (!method.equals("GET") && !method.equals("POST")) {
        throw new Refusal(
            "method", "rows are read with GET or POST; for other methods, use `http`");
      } else if (method.equals("GET") && body != null) {
        throw new Refusal("body", "a GET has no body; use `query`, or leave `method` out");
      } else if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to read every key");
      } else if (accept.stream().anyMatch(status -> status / 100 != 2)) {
        throw new Refusal(
            "accept", "only a status from 200 to 299 brings rows; see `end-status` in `pages`");
      } else if (rows != null) {
        JsonPath.parse(rows);
      }
    }

    JsonPath rowsPath() {
      return rows == null ? JsonPath.ROOT : JsonPath.parse(rows);
    }

    /** Returns whether a request may be sent more often than the run needs. */
    boolean isSafe() {
      return readOnly || "GET".equals(method);
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    settings.origin().note(LineageNotes.of(planning));
    Endpoint endpoint = Endpoint.of(settings.web(), planning);
    planning.readsFrom(endpoint.name());
    PageRequests requests = new PageRequests(settings, endpoint, null);
    Since since = settings.incremental();
    ServiceCursor cursor =
        since == null ? null : new ServiceCursor(settings, since, endpoint, planning);
    JsonFields fields;
    List<Field> declared = List.of();
    NewPageRows.Source pages;
    if (settings.fields() != null) {
      fields = JsonFields.of(settings.fields(), settings.values());
      declared = fields.fields();
      planning.expect(settings.origin().after(declared));
      RunScope run = planning.runScope();
      pages =
          (asked, context) -> {
            if (!settings.isSafe()) {
              run.noteIrreversible();
            }
            return new LivePages(new Pager(settings, asked, endpoint.client(context)));
          };
    } else {
      startGuess(settings, planning);
      List<StoredPage> stored =
          fetchAll(
              settings, cursor == null ? requests : cursor.expectedRequests(), endpoint, planning);
      fields = guess(stored, cursor, settings);
      pages = (asked, context) -> PageSplits.replaying(stored);
    }
    settings.origin().after(fields.fields()).forEach(planning.output()::add);
    PointCheck points = new PointCheck(declared, settings.values().style());
    Plan plan =
        cursor == null
            ? Plan.inSplits(
                new PageSplits(
                    context -> pages.open(requests, context), fields, points, settings.origin()))
            : Plan.inSplits(
                new NewPageRows(
                    cursor,
                    cursor.plan(fields.fields()),
                    pages,
                    fields,
                    points,
                    settings.origin()));
    if (settings.fields() == null) {
      // Each task of a cluster plans anew, and so would fetch every page.
      return plan.inOneTask();
    }
    return settings.isSafe()
        ? plan
        : plan.withSideEffect("sends a POST that is not declared `read-only`");
  }

  private static void startGuess(Settings settings, Planning planning) {
    if (!settings.isSafe()) {
      throw new Refusal(
          "to find the fields, even `check` would send the POST; give `fields`, or `read-only: true` if it changes nothing");
    }
    planning.fetching();
  }

  /** The pages stay on disk for the run, so that none is fetched twice. */
  private static List<StoredPage> fetchAll(
      Settings settings, PageRequests requests, Endpoint endpoint, Planning planning)
      throws IOException {
    List<StoredPage> stored = new ArrayList<>();
    SpillFile disk = planning.spillFile();
    try (WebClient client = endpoint.open()) {
      Pager pager = new Pager(settings, requests, client);
      for (StoredPage page; (page = pager.next(disk)) != null; ) {
        stored.add(page);
      }
    }
    return stored;
  }

  private static JsonFields guess(
      List<StoredPage> pages, @Nullable ServiceCursor cursor, Settings settings)
      throws IOException {
    JsonInference inference = new JsonInference(settings.values());
    for (StoredPage page : pages) {
      try (JsonRows rows = page.rows()) {
        inference.addAll(rows);
      }
    }
    String first = pages.get(0).name();
    return cursor == null
        ? inference.fields(first)
        : inference.fields(first, cursor.position.fields.fields(), cursor::guessed);
  }
}
