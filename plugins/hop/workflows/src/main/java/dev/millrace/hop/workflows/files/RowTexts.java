package dev.millrace.hop.workflows.files;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.call.RowStore;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.ListValue;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spells the values of the latest rows as a native action needs them, in fields beside the user's.
 */
@ActionType("hop-row-texts")
@Doc(
    "For Hop's actions that take rows by position: hands on the `latest` rows with their values as text, in further fields that `files` or `command` can name.")
public final class RowTexts implements Action<RowTexts.Settings> {
  private static final String PREFIX = ResultFields.EXTRA + "text¦";

  /** What a value stands for. */
  public enum Role {
    TEXT,
    SOURCE,
    TARGET,
    /** A target to go into. */
    FOLDER,
    NAMES,
    EXCEPT
  }

  public record Settings(
      @Default("[]") @Doc("What the first fields are. Without it, all are `text`.")
          List<Role> roles,
      @Doc("A parameter for the list of the new fields.") @Nullable String parameter,
      @Default("false") @Doc("Whether there must be a row.") boolean required) {}

  /** Returns the name of the field that it adds for a position, from 0. */
  static String field(int position) {
    return PREFIX + (position + 1);
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    LineageNotes.of(planning).nothingElse();
    RowSet rows = planning.rows("latest");
    boolean isNone = rows.equals(RowSet.NONE);
    RowSet outline =
        RowSet.lent(() -> fields(rows, roles(settings, rows)), RowSet.Reader::of, true);
    planning.willHandOn(handover(settings, Argument.UNKNOWN, isNone ? null : outline));
    RowValues values = new RowValues(planning);
    return ActionPlan.of(
            context -> {
              if (settings.required() && values.read(0).isEmpty()) {
                throw new Failure("there are no result rows to name the files");
              }
              List<Role> roles = roles(settings, rows);
              List<Argument> names =
                  added(roles).stream()
                      .map(field -> new Argument(field.name(), Path.of("")))
                      .toList();
              RowStore store = new RowStore(fields(rows, roles), planning::spillFile);
              context.handOn(
                  handover(settings, ListValue.of(names, Path.of("")), isNone ? null : store));
              fill(store, rows, roles, values);
            })
        .changingNothing();
  }

  private static Handover handover(Settings settings, Argument names, @Nullable RowSet rows) {
    return new Handover(
        settings.parameter() == null ? Map.of() : Map.of(settings.parameter(), names), rows);
  }

  private static List<Role> roles(Settings settings, RowSet rows) {
    return settings.roles().isEmpty()
        ? Collections.nCopies(new ResultFields(rows.fields()).fields().size(), Role.TEXT)
        : settings.roles();
  }

  private static List<Field> added(List<Role> roles) {
    return IntStream.range(0, roles.size())
        .mapToObj(at -> new Field(field(at), Type.TEXT))
        .toList();
  }

  /** The fields that an earlier action of this type has added are replaced. */
  private static List<Field> fields(RowSet rows, List<Role> roles) {
    List<Field> fields = new ArrayList<>(rows.fields());
    fields.removeIf(field -> field.name().startsWith(PREFIX));
    fields.addAll(added(roles));
    return fields;
  }

  private static void fill(RowStore store, RowSet rows, List<Role> roles, RowValues values)
      throws IOException {
    Iterator<List<String>> texts = values.read(roles.size()).iterator();
    BatchBuilder builder = new BatchBuilder(store.fields());
    List<Field> fields = rows.fields();
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      for (int row = 0; row < batch.size(); row++) {
        List<@Nullable Object> whole = new ArrayList<>();
        for (int at = 0; at < fields.size(); at++) {
          if (!fields.get(at).name().startsWith(PREFIX)) {
            whole.add(batch.column(at).get(row));
          }
        }
        whole.addAll(spelled(texts.next(), roles, values));
        builder.add(whole);
      }
      store.add(builder.build());
    }
  }

  /** Hop passes over a row that names no source or no target, as {@code files} does with nulls. */
  private static List<@Nullable String> spelled(
      List<String> row, List<Role> roles, RowValues values) {
    List<@Nullable String> spelled = new ArrayList<>();
    for (int at = 0; at < roles.size(); at++) {
      String text = row.get(at);
      Role role = roles.get(at);
      if (text.isBlank() && List.of(Role.SOURCE, Role.TARGET, Role.FOLDER).contains(role)) {
        return Collections.nCopies(roles.size(), null);
      }
      spelled.add(
          switch (role) {
            case TEXT -> text;
            case SOURCE, TARGET -> values.location(text).text();
            case FOLDER -> values.location(text).text().replaceFirst("/*$", "/");
            case NAMES, EXCEPT -> text.isEmpty() ? null : values.filled(text);
          });
    }
    return spelled;
  }
}
