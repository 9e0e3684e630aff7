package dev.millrace.engine;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.api.profile.Profiler;
import dev.millrace.api.profile.TableProfile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.planner.Preview;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a profile: shows an output's rows to the profiler, and then counts the error rows. */
final class Profiling implements ProfileFeed {
  /** The fields that the user's own {@code origin} can add, which are columns like any other. */
  private enum OriginField {
    FILE,
    LINE
  }

  private final Profiler profiler;
  private final Profile.Request request;
  private Profiler.Pass pass;
  private final List<Profile.Errors> errors = new ArrayList<>();
  private volatile TableProfile table = TableProfile.EMPTY;

  // What an input has fed while it was planned.
  private ErrorTally badRows = new ErrorTally();
  private @Nullable List<?> fedKeys;
  private @Nullable String fedPart;
  private @Nullable Failure fedFailure;

  Profiling(Profiler profiler, Profile.Request request) {
    this.profiler = profiler;
    this.request = request;
    pass = profiler.start(request.settings(), request.commonest());
  }

  ResolvedPlan plan(PipelinePlanning planning, String output, Place place) {
    if (request.ofLoneInput()) {
      planning.run.shared(ProfileFeed.class, Object.class, () -> this);
      // As in a run, a web address is then asked for once.
      planning.files.expectRun();
    }
    return Preview.withErrors(planning.plan("1"), output, place, this::viewer);
  }

  @Override
  public void startPart(String part) {
    fedPart = part;
    pass = profiler.start(request.settings(), request.commonest());
    badRows = new ErrorTally();
    fedFailure = null;
  }

  @Override
  public void add(Rows rows, List<ColumnCandidate> columns) {
    int[] good = new int[rows.size()];
    long[] lines = new long[rows.size()];
    int size = 0;
    for (int row = 0; row < rows.size(); row++) {
      String cause = rows.faults().get(row);
      if (cause == null) {
        good[size] = row;
        lines[size++] = rows.line().applyAsLong(row);
      } else if (badRows.count(cause)) {
        badRows.show(rows.file(), rows.line().applyAsLong(row), rows.text().apply(row), cause);
      }
    }
    List<ColumnCandidate> all =
        new ArrayList<>(size == rows.size() ? columns : taken(columns, good, size));
    Column lineOfRow = LongColumn.wrap(Type.INTEGER, lines, size, null);
    if (request.settings().get("origin") instanceof Map<?, ?> origin) {
      if (origin.get("file") instanceof String name) {
        all.add(new ColumnCandidate(OriginField.FILE, name, List.of(fileOfRow(rows, size)), true));
      }
      if (origin.get("line") instanceof String name) {
        all.add(new ColumnCandidate(OriginField.LINE, name, List.of(lineOfRow), true));
      }
    }
    int origins = request.originFields();
    pass.add(size, all, origins > 1 ? fileOfRow(rows, size) : null, origins > 0 ? lineOfRow : null);
  }

  private static Column fileOfRow(Rows rows, int size) {
    return Column.of(Type.TEXT, List.of(rows.file())).take(new int[size], size);
  }

  private static List<ColumnCandidate> taken(List<ColumnCandidate> columns, int[] rows, int size) {
    List<ColumnCandidate> taken = new ArrayList<>();
    for (ColumnCandidate all : columns) {
      List<Column> readings = all.readings().stream().map(each -> each.take(rows, size)).toList();
      taken.add(new ColumnCandidate(all.key(), all.name(), readings, all.isField(), all.before()));
    }
    return taken;
  }

  @Override
  public void fail(Failure failure) {
    fedFailure = fedFailure == null ? failure : fedFailure;
  }

  @Override
  public void end(List<?> keys) {
    fedKeys = keys;
  }

  private Task viewer(Input input, Map<PlannedTransform, Input> rejected) {
    int origins = request.originFields();
    int end = input.fields().size();
    List<Field> fields = input.fields().subList(0, end - origins);
    List<Integer> indexes = IntStream.range(0, fields.size()).boxed().toList();
    return context -> {
      if (fedFailure != null) {
        throw fedFailure;
      }
      for (Batch batch; (batch = context.next(input)) != null; ) {
        List<ColumnCandidate> columns = new ArrayList<>();
        for (int index : indexes) {
          Field field = fields.get(index);
          Column values = batch.column(index).as(field.type());
          columns.add(new ColumnCandidate(index, field.name(), List.of(values), true));
        }
        pass.add(
            batch.size(),
            columns,
            origins > 1 ? batch.column(end - 2) : null,
            origins > 0 ? batch.column(end - 1) : null);
      }
      rejected.forEach((transform, rows) -> count(transform, rows, context));
      List<Object> keys = new ArrayList<>(fedKeys == null ? indexes : fedKeys);
      for (Field added : fields.subList(keys.size(), fields.size())) {
        keys.add(added.type() == Type.TEXT ? OriginField.FILE : OriginField.LINE);
      }
      table = pass.finish(fields, keys);
    };
  }

  private void count(PlannedTransform transform, Input rows, Context context) {
    ErrorTally tally = fedKeys == null ? new ErrorTally() : badRows;
    for (Batch batch; (batch = context.next(rows)) != null; ) {
      Column causes = batch.column(rows.fields().size() - 1);
      for (int row = 0; row < batch.size(); row++) {
        String cause = String.valueOf(causes.get(row));
        if (!tally.count(cause)) {
          continue;
        }
        List<@Nullable Object> values = batch.row(row);
        if (transform.inputs().isEmpty()) {
          tally.show(
              (String) values.get(0), (Long) values.get(1), String.valueOf(values.get(2)), cause);
        } else {
          tally.show(rows.fields(), values, cause);
        }
      }
    }
    tally.errors(transform.name()).ifPresent(errors::add);
  }

  Profile take(Pipeline pipeline) {
    Optional<RunFailure> failure = pipeline.start().await().failure();
    return failure.isPresent()
        ? new Profile(TableProfile.EMPTY, List.of(), Optional.empty(), failure)
        : new Profile(table, List.copyOf(errors), Optional.ofNullable(fedPart), failure);
  }
}
