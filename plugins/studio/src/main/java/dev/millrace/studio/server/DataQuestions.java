package dev.millrace.studio.server;

import dev.millrace.api.command.Installation;

/** Lists data files, and tells what a file or a table holds. */
record DataQuestions(Workspace workspace, Installation millrace) {
  void addTo(Routes routes) {}
}
