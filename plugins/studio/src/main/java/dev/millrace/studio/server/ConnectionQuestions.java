package dev.millrace.studio.server;

import dev.millrace.api.command.Installation;

/** Lists, saves and tests named connections. */
record ConnectionQuestions(Workspace workspace, Installation millrace) {
  void addTo(Routes routes) {}
}
