package dev.millrace.engine.planner;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.SpillFile;
import dev.millrace.engine.definition.Connections;
import dev.millrace.engine.plugin.Catalog;

/** What a plugin sees while it tries one of a file's connections, outside of any plan. */
public final class ConnectionScope extends PlanningScope {
  private static final String NO_FILES = "the test of a connection opens no file";

  private final Connections connections;

  public ConnectionScope(Catalog catalog, Connections connections) {
    super(
        catalog,
        (file, problems) -> {
          throw new Refusal(NO_FILES);
        },
        () -> connections,
        null,
        connections.binder());
    this.connections = connections;
  }

  public Connections connections() {
    return connections;
  }

  @Override
  public SpillFile spillFile() {
    throw new Refusal(NO_FILES);
  }

  @Override
  public Handover check(Call call) {
    throw new Refusal(NO_FILES);
  }
}
