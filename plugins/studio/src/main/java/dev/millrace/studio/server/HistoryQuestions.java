package dev.millrace.studio.server;

import dev.millrace.api.command.Installation;

/** Tells of past runs, and of schedules. */
record HistoryQuestions(Workspace workspace, Installation millrace) {
  void addTo(Routes routes) {}
}
