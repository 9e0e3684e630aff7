package dev.millrace.studio.server;

import dev.millrace.api.command.Installation;
import java.io.IOException;

/** The questions that the page can ask. */
public final class Api implements AutoCloseable {
  private final Routes routes = new Routes();
  private final RunQuestions runs;

  public Api(Workspace workspace, Installation millrace) {
    runs = new RunQuestions(workspace, millrace);
    runs.addTo(routes);
    new FileQuestions(workspace, millrace).addTo(routes);
    new PlanQuestions(workspace, millrace).addTo(routes);
    new DataQuestions(workspace, millrace).addTo(routes);
    new ConnectionQuestions(workspace, millrace).addTo(routes);
    new HistoryQuestions(workspace, millrace).addTo(routes);
  }

  String answer(String name, byte[] body) throws IOException {
    return routes.answer(name, body);
  }

  @Override
  public void close() {
    runs.close();
  }
}
