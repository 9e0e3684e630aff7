package dev.millrace.transforms.httpinput;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.EarlierFields;
import dev.millrace.api.incremental.Cursor;
import dev.millrace.api.incremental.CursorFilter;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.Style;
import dev.millrace.libraries.json.JsonField;
import dev.millrace.libraries.web.Content;
import dev.millrace.libraries.web.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cursor of an incremental input, and the requests that ask for the rows from its position. */
final class ServiceCursor {
  final ServicePosition position;
  private final HttpInput.Settings settings;
  private final Since since;
  private final Endpoint endpoint;
  private final Planning planning;
  private @Nullable Cursor cursor;

  /** What planning has asked the service for, if it has fetched the rows. */
  private @Nullable String asked;

  ServiceCursor(HttpInput.Settings settings, Since since, Endpoint endpoint, Planning planning) {
    this.settings = settings;
    this.since = since;
    this.endpoint = endpoint;
    this.planning = planning;
    if (settings.pages().most() != null || settings.pages().partial()) {
      throw new Refusal(
          "pages",
          "the input is incremental, so the rows that a number of `pages` or `partial` leaves out would never be taken; remove that, and to begin late, give incremental a `start`");
    }
    // A body that has no place for the parameter is refused now.
    new PageRequests(settings, endpoint, new Tree.Scalar(""));
    JsonField given = given();
    Type type = given == null ? Type.TEXT : given.written().type();
    position =
        new ServicePosition(
            planning.keepsPosition(source(), new Field(since.cursor().cursor(), type)));
  }

  private @Nullable JsonField given() {
    Map<String, JsonField> fields = settings.fields();
    return fields == null ? null : fields.get(since.cursor().cursor());
  }

  /** Another query or body may give other rows, and so has another position. */
  private String source() {
    Tree body = settings.body();
    return endpoint.withoutSecrets(since.parameter())
        + (body == null ? "" : " " + new String(Content.json(body).bytes(), UTF_8));
  }

  /** For a guess, reads the likely position, and returns the requests that go on from there. */
  PageRequests expectedRequests() {
    Position last = position.expected().orElse(null);
    List<Field> earlier = position.fields.fields();
    String name = since.cursor().cursor();
    Tree.Scalar bound;
    if (earlier.stream().anyMatch(field -> field.name().equals(name) && !field.hasNoValues())) {
      Cursor before = planning.cursor(since.cursor(), earlier, List.of(), position);
      try {
        bound = spelled(before, before.lowerBoundAfter(last));
      } catch (Failure reportedByTheRun) {
        // Refusing now would also keep `millrace state` from mending the position.
        bound = null;
      }
    } else {
      // Its type is not known yet, so the user's own words are sent.
      String start = last == null ? since.cursor().start() : last.value().orElse(null);
      bound = start == null ? null : new Tree.Scalar(start);
    }
    asked = describe(last);
    return new PageRequests(settings, endpoint, bound);
  }

  private static String describe(@Nullable Position position) {
    return position == null ? "" : position.value().orElse("");
  }

  /** Returns the fields to give, for those that this run's rows suggest. */
  List<Field> guessed(List<Field> fields) {
    return position.fields.with(fields, "the new rows").fields();
  }

  /**
   * Checks the settings against the fields, once those are known, and returns the cursor's index.
   */
  int plan(List<Field> fields) {
    cursor = planning.cursor(since.cursor(), fields, List.of(), position);
    return fields.indexOf(cursor.field());
  }

  /** In the run, reads the position, and returns what drops the rows that were taken. */
  CursorFilter open(List<Field> fields, Context context) throws Exception {
    if (asked != null
        && !context.isDryRun()
        && !asked.equals(describe(position.last(context).orElse(null)))) {
      throw new Failure("another run has moved its position since this one was planned; run again");
    }
    CursorFilter filter = requireNonNull(cursor).open(context);
    position.fields = new EarlierFields(settings.fields() == null ? fields : List.of());
    return filter;
  }

  PageRequests requests(CursorFilter filter) {
    return new PageRequests(
        settings, endpoint, spelled(requireNonNull(cursor), filter.lowerBound()));
  }

  private Tree.@Nullable Scalar spelled(Cursor by, Optional<Object> bound) {
    if (bound.isEmpty() || since.parameter() == null) {
      return null;
    }
    JsonField given = given();
    Type type = by.field().type();
    Style style =
        (given == null ? new FieldType(type, null, null) : given.written())
            .style(settings.values().style());
    String start = since.cursor().start();
    String model = position.model.isEmpty() && start != null ? start : position.model;
    return new BoundSpelling(type, style).of(bound.get(), model);
  }

  /** Returns whether every run sees all the service's rows. */
  boolean readsAll() {
    return since.parameter() == null;
  }
}
