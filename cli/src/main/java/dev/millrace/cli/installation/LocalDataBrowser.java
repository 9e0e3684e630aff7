package dev.millrace.cli.installation;

import static dev.millrace.engine.metrics.Json.object;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.command.DataBrowser;
import dev.millrace.api.data.Field;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.cli.MaskedJson;
import dev.millrace.cli.data.DataReader;
import dev.millrace.cli.data.DataRequest;
import dev.millrace.cli.data.PipelineText;
import dev.millrace.cli.data.StarterPipeline;
import dev.millrace.cli.display.ProfileJson;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Tells what a data file or a table holds. */
record LocalDataBrowser(Engine engine, PluginFolders folders) implements DataBrowser {
  private static final int COMMONEST = 5;

  @Override
  public String describe(DataChoice choice) throws IOException {
    return answer(
        choice,
        data ->
            Json.of(
                object(
                    "type", data.type(),
                    "locationSetting", data.format().locationSetting(),
                    "partSetting", data.format().partSetting(),
                    "parts", data.parts())));
  }

  @Override
  public String profile(DataChoice choice) throws IOException {
    return answer(choice, LocalDataBrowser::profile);
  }

  private static String profile(DataReader data) {
    Profile profile = data.profile(COMMONEST);
    if (profile.failure().isPresent()) {
      return error(data.reworded(profile.failure().get().message()));
    }
    List<Field> fields = profile.table().columns().stream().map(ColumnProfile::field).toList();
    boolean wraps = data.mayWrapRows(profile);
    return Json.of(
        object(
            "profile",
                ProfileJson.tree(
                    profile, fields.isEmpty() ? null : StarterPipeline.of(data, profile)),
            "notes", profile.table().suggestion().notes(),
            "lists",
                fields.stream()
                    .filter(field -> wraps && field.hints().json())
                    .map(Field::name)
                    .toList()));
  }

  private String answer(DataChoice choice, Function<DataReader, String> question)
      throws IOException {
    Options options = SubjectOptions.of(choice.reader());
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    String json;
    try (DataReader data = new DataReader(request(choice), folders, options, temporary)) {
      json = question.apply(data);
    } catch (RefusedException e) {
      json = error(e.problems().stream().map(LocalDataBrowser::text).collect(joining("\n")));
    }
    return MaskedJson.of(json, options.secrets());
  }

  private static DataRequest request(DataChoice choice) {
    Map<String, Object> settings = new LinkedHashMap<>();
    choice
        .settings()
        .forEach(
            (name, values) -> {
              List<String> texts = values.stream().map(PipelineText::literal).toList();
              settings.put(name, texts.size() == 1 ? texts.get(0) : texts);
            });
    return new DataRequest(
        choice.reader().file(),
        Objects.requireNonNullElse(choice.reader().text(), ""),
        choice.location(),
        choice.part(),
        choice.connection(),
        null,
        settings,
        choice.formats());
  }

  private static String text(Problem problem) {
    return problem.place().line() == 0 ? problem.message() : problem.toString();
  }

  private static String error(String message) {
    return Json.of(object("error", message.replace(DataReader.HOW_TO_SET, "")));
  }
}
