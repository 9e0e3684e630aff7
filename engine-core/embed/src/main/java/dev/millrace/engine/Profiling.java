package dev.millrace.engine;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.profile.DeferredGuess;
import dev.millrace.api.profile.Profiler;
import dev.millrace.api.profile.TableProfile;
import dev.millrace.api.profile.TypeGuesser;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Task;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.planner.Preview;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a profile: shows an output's rows to the profiler, and then counts the error rows. */
final class Profiling {
  private static final int MOST_EXAMPLES = 10;
  private static final int EXAMPLES_OF_A_KIND = 3;
  private static final int LONGEST_TEXT = 1000;

  /** What differs between two causes of one kind. */
  private static final Pattern PARTICULARS = Pattern.compile("(?s)\".*\"|[0-9]++");

  private final Profiler profiler;
  private final Profile.Request request;
  private final List<Profile.Errors> errors = new ArrayList<>();
  private volatile TableProfile table = TableProfile.EMPTY;

  Profiling(Profiler profiler, Profile.Request request) {
    this.profiler = profiler;
    this.request = request;
  }

  ResolvedPlan plan(PipelinePlanning planning, String output, Place place) {
    DeferredGuess deferred = DeferredGuess.of(planning.run);
    if (request.ofLoneInput()) {
      deferred.want();
      // As in a run, a web address is then asked for once.
      planning.files.expectRun();
    }
    return Preview.withErrors(
        planning.plan("1"),
        output,
        place,
        (input, rejected) -> viewer(input, rejected, deferred.guesser()));
  }

  private Task viewer(
      Input input, Map<PlannedTransform, Input> rejected, @Nullable TypeGuesser guesser) {
    int origins = request.originFields();
    int end = input.fields().size();
    return context -> {
      Profiler.Pass pass =
          profiler.start(
              input.fields().subList(0, end - origins),
              request.settings(),
              request.commonest(),
              guesser);
      for (Batch batch; (batch = context.next(input)) != null; ) {
        pass.add(
            batch,
            origins > 1 ? batch.column(end - 2) : null,
            origins > 0 ? batch.column(end - 1) : null);
      }
      rejected.forEach((transform, rows) -> count(transform, rows, context));
      table = pass.finish();
    };
  }

  private void count(PlannedTransform transform, Input rows, Context context) {
    long count = 0;
    List<Profile.ErrorExample> examples = new ArrayList<>();
    Map<String, Integer> kinds = new HashMap<>();
    for (Batch batch; (batch = context.next(rows)) != null; count += batch.size()) {
      Column causes = batch.column(rows.fields().size() - 1);
      for (int row = 0; row < batch.size() && examples.size() < MOST_EXAMPLES; row++) {
        String cause = String.valueOf(causes.get(row));
        if (kinds.merge(
                PARTICULARS.matcher(cause).replaceAll(""),
                1,
                (a, b) -> Math.min(a + b, MOST_EXAMPLES))
            <= EXAMPLES_OF_A_KIND) {
          examples.add(example(transform, rows.fields(), batch.row(row), cause));
        }
      }
    }
    if (count > 0) {
      errors.add(new Profile.Errors(transform.name(), count, examples));
    }
  }

  private static Profile.ErrorExample example(
      PlannedTransform transform, List<Field> fields, List<@Nullable Object> row, String cause) {
    if (transform.inputs().isEmpty()) {
      return new Profile.ErrorExample(
          (String) row.get(0), (Long) row.get(1), cut(String.valueOf(row.get(2))), cut(cause));
    }
    StringJoiner text = new StringJoiner(",");
    for (int i = 0; i < fields.size() - 1; i++) {
      Object value = row.get(i);
      text.add(value == null ? "" : cut(fields.get(i).type().print(value)));
    }
    return new Profile.ErrorExample(null, null, cut(text.toString()), cut(cause));
  }

  private static String cut(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…";
  }

  Profile take(Pipeline pipeline) {
    Optional<RunFailure> failure = pipeline.start().await().failure();
    return failure.isPresent()
        ? new Profile(TableProfile.EMPTY, List.of(), failure)
        : new Profile(table, List.copyOf(errors), failure);
  }
}
