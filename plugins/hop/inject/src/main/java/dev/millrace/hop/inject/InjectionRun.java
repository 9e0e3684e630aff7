package dev.millrace.hop.inject;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.call.RowStore;
import dev.millrace.api.data.Batch;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import dev.millrace.hop.transform.PipelineFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the values, and then runs the template with them, or saves it, or both. */
final class InjectionRun implements Task {
  private final InjectTransform.Settings settings;
  private final Surroundings surroundings;
  private final Output output;
  private final Callee callee;
  private final PipelineFile template;
  private final Map<String, Argument> inherited;
  private final List<Input> sources = new ArrayList<>();
  private final @Nullable Input stream;
  private final @Nullable OutputFile saved;

  InjectionRun(InjectTransform.Settings settings, Planning planning) {
    this.settings = settings;
    surroundings = planning;
    for (int source = 1; source <= settings.sources(); source++) {
      sources.add(planning.input(InjectTransform.input(source)));
    }
    for (InjectTransform.ValueSource value : settings.values()) {
      if (value.field() != null) {
        sources.get(value.source() - 1).indexOf(value.field());
      }
    }
    stream = settings.streamInto() == null ? null : planning.input(InjectTransform.STREAM);
    output = planning.output();
    callee = planning.callee(settings.file());
    template = (PipelineFile) callee.foreignFile().orElseThrow();
    inherited = Call.arguments(Map.of(), true, planning);
    saved = settings.save() == null ? null : planning.writes(settings.save());
  }

  @Override
  public void run(Context context) throws Exception {
    try {
      inject(context);
    } catch (Refusal | Untranslatable e) {
      throw new Failure("in the template " + callee.name() + ", " + e.getMessage(), e);
    }
  }

  private void inject(Context context) throws Exception {
    InjectedValues values = new InjectedValues(settings, template, inherited, surroundings);
    int filled = 0;
    for (int at = 0; at < sources.size(); at++) {
      filled += values.read(at + 1, sources.get(at), context) ? 1 : 0;
    }
    boolean hasInput = !sources.isEmpty() || stream != null;
    if ((hasInput && filled == 0) || (filled < sources.size() && !settings.allowEmpty())) {
      context.count("templates skipped for want of values", 1);
      return;
    }
    // Before the run, which cannot be taken back if this fails.
    if (saved != null && !context.isDryRun()) {
      Options root = template.elements();
      InjectedOptions.apply(values.toSave(), root.all("transform"));
      context.create(saved, false).write(XmlFile.write(root));
    }
    if (settings.run()) {
      execute(values.toRun(), context);
    }
  }

  private void execute(List<Injection.KeyValues> values, Context context) throws Exception {
    Injection injection =
        new Injection(
            requireNonNullElse(settings.streamInto(), ""),
            context.isRead(output) ? settings.readBack() : null,
            values);
    PipelineFile edited = template.edited((pipeline, site) -> injection.applyTo(pipeline));
    try (RowSet rows = streamed(context);
        Handover handover =
            context
                .calls()
                .inOwnTransaction(callee.callEdited(edited, inherited, rows), line -> {})) {
      if (handover.rows() != null && settings.readBack() != null) {
        emit(handover.rows(), settings.readBack(), context);
      }
    }
  }

  private RowSet streamed(Context context) throws IOException {
    if (stream == null) {
      return RowSet.NONE;
    }
    RowStore store = new RowStore(stream.fields(), context::spillFile);
    try {
      for (Batch batch = context.next(stream); batch != null; batch = context.next(stream)) {
        store.add(batch);
      }
      return store;
    } catch (IOException | RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static void emit(RowSet rows, ListedFields listed, Context context) throws IOException {
    Map<String, Integer> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int at = 0; at < rows.fields().size(); at++) {
      places.putIfAbsent(rows.fields().get(at).name(), at);
    }
    List<Integer> columns = listed.fields().keySet().stream().map(places::get).toList();
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      context.emit(batch.withColumns(columns.stream().map(batch::column).toList()));
    }
  }
}
