package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.millrace.api.command.Installation;
import dev.millrace.api.command.Subject;
import dev.millrace.studio.picture.Arrangement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The questions that the page can ask. Each takes and gives JSON. */
public final class Api implements AutoCloseable {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();

  /** Each question uses some of these. */
  record Question(
      @Nullable String path,
      @Nullable String text,
      @Nullable String version,
      @Nullable String output,
      @Nullable Map<String, String> parameters,
      @Nullable List<Arrangement.Box> boxes,
      @Nullable List<Arrangement.Link> links) {}

  private final Workspace workspace;
  private final Installation millrace;
  private final Runs runs;
  private final Previews previews;
  private final Translations translations;

  public Api(Workspace workspace, Installation millrace) {
    this.workspace = workspace;
    this.millrace = millrace;
    runs = new Runs(millrace);
    previews = new Previews(millrace);
    translations = new Translations(millrace);
  }

  String answer(String name, byte[] body) throws IOException {
    Question question = parse(body);
    return switch (name) {
      case "schema" -> millrace.schema();
      case "folder" -> JSON.writeValueAsString(workspace.list());
      case "read" -> JSON.writeValueAsString(read(needed(question.path())));
      case "save" ->
          JSON.writeValueAsString(
              workspace.save(
                  needed(question.path()), needed(question.text()), needed(question.version())));
      case "arrange" ->
          JSON.writeValueAsString(
              Arrangement.of(needed(question.boxes()), needed(question.links())));
      case "check" -> millrace.plan(subject(question, needed(question.text())));
      case "preview" ->
          previews.take(subject(question, needed(question.text())), needed(question.output()));
      case "start" ->
          JSON.writeValueAsString(runs.start(needed(question.path()), subject(question, null)));
      case "watch" -> JSON.writeValueAsString(runs.latest());
      case "stop" -> JSON.writeValueAsString(runs.stop());
      default -> throw new Rejection(HTTP_NOT_FOUND, "There is no such question.");
    };
  }

  private Workspace.Stored read(String name) throws IOException {
    Path file = workspace.locate(name);
    return workspace.isForeign(file) ? translations.of(file) : workspace.read(name);
  }

  private static Question parse(byte[] body) {
    try {
      return needed(JSON.readValue(body, Question.class));
    } catch (JacksonException e) {
      throw new Rejection(
          HTTP_BAD_REQUEST, "The question cannot be read: " + e.getOriginalMessage());
    }
  }

  private Subject subject(Question question, @Nullable String text) throws IOException {
    Path file = workspace.locate(needed(question.path()));
    return new Subject(
        file, workspace.isForeign(file) ? null : text, needed(question.parameters()));
  }

  private static <T> T needed(@Nullable T part) {
    if (part == null) {
      throw new Rejection(HTTP_BAD_REQUEST, "A part of the question is missing.");
    }
    return part;
  }

  @Override
  public void close() {
    previews.close();
    runs.close();
  }
}
