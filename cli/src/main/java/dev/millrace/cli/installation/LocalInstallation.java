package dev.millrace.cli.installation;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.api.command.DataBrowser;
import dev.millrace.api.command.Installation;
import dev.millrace.api.command.NamedConnections;
import dev.millrace.api.command.RunArchive;
import dev.millrace.api.command.RunParameters;
import dev.millrace.api.command.Running;
import dev.millrace.api.command.Subject;
import dev.millrace.api.command.Translator;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.cli.history.HistoryArchive;
import dev.millrace.cli.lineage.LineageAnswer;
import dev.millrace.cli.reference.PipelineSchema;
import dev.millrace.cli.serve.ScheduleJson;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Sample;
import dev.millrace.engine.Survey;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.lineage.DataAddress;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.RefusedException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The engine in this process. */
public final class LocalInstallation implements Installation {
  private static final int LONGEST_VALUE = 1000;

  private final PluginFolders folders;
  private final Engine engine;
  private final PrintStream out;
  private final Runner runner;

  /** See {@link Installation#run}. */
  public interface Runner {
    int run(Path file, Map<String, Argument> arguments, List<String> options);
  }

  public LocalInstallation(PluginFolders folders, PrintStream out, Runner runner) {
    this.runner = runner;
    this.folders = folders;
    this.engine = new Engine(folders);
    this.out = out;
  }

  @Override
  public PrintStream out() {
    return out;
  }

  @Override
  public String schema() {
    return PipelineSchema.of(folders.list());
  }

  @Override
  public String plan(Subject subject) {
    return PlanJson.of(engine.survey(subject.file(), SubjectOptions.of(subject)), subject.file());
  }

  @Override
  public String lineage(Subject subject) {
    Options options = SubjectOptions.of(subject);
    Path file = subject.file();
    Survey survey = engine.survey(file, options);
    return Json.of(
        object(
            "folder",
            DataAddress.of(new Location(".", Document.folderOf(file)), false).name(),
            "lineage",
            survey.lineage().isEmpty()
                ? null
                : new LineageAnswer(survey, false, file, null, options.secrets()).json()));
  }

  @Override
  public String preview(Subject subject, String output, int rows) {
    Options options = SubjectOptions.of(subject);
    Sample sample;
    try {
      sample = engine.preview(subject.file(), options, output, rows);
    } catch (RefusedException e) {
      sample = new Sample(List.of(), List.of(), Optional.of(RunFailure.of(e)));
    }
    List<Field> fields = sample.fields();
    return Json.of(
        object(
            "fields", PlanJson.fields(fields),
            "rows", sample.rows().stream().map(row -> printed(row, fields)).toList(),
            "error", sample.failure().map(RunFailure::message).map(options.secrets()::masked)));
  }

  private static List<@Nullable String> printed(List<@Nullable Object> row, List<Field> fields) {
    List<@Nullable String> cells = new ArrayList<>();
    for (Object value : row) {
      String text = value == null ? null : fields.get(cells.size()).type().print(value);
      cells.add(
          text == null || text.length() <= LONGEST_VALUE
              ? text
              : text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE / 2)) + "…");
    }
    return cells;
  }

  @Override
  public int run(Path file, Map<String, Argument> arguments, List<String> options) {
    return runner.run(file, arguments, options);
  }

  @Override
  public Running start(Subject subject) {
    return BackgroundRun.start(engine, subject.file(), SubjectOptions.of(subject));
  }

  @Override
  public DataBrowser data() {
    return new LocalDataBrowser(engine, folders);
  }

  @Override
  public NamedConnections connections() {
    return new LocalNamedConnections(engine, folders);
  }

  @Override
  public RunParameters parameters() {
    return new LocalRunParameters(engine, folders, System.getenv());
  }

  @Override
  public RunArchive history() {
    return new HistoryArchive(Instant::now, folder -> ScheduleJson.written(folder, Instant.now()));
  }

  @Override
  public Translator translator() {
    return new LocalTranslator(folders);
  }
}
