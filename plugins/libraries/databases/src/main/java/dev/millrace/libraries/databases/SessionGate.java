package dev.millrace.libraries.databases;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.RunScope;

/** In the run, holds a transform back from the session until all that comes first is done. */
record SessionGate(Usage usage, Database database, RunScope run) {
  boolean mustDrain(Context context) {
    // What other pipelines of the run will do is not known.
    return (run.hasChildren() && !context.isDryRun())
        || usage.mayBeLocked
        || (usage.written && database.dialect().writersBlockReaders());
  }

  Session session(Context context) throws Exception {
    return context.isDryRun() || usage.preparations.isEmpty()
        ? bareSession(context)
        : sessionToWrite(context);
  }

  Session sessionToWrite(Context context) throws Exception {
    Session session = bareSession(context);
    return usage.prepared.get(() -> prepare(session, context));
  }

  private Session bareSession(Context context) throws Exception {
    Session session = usage.database.session();
    boolean shared = run.hasChildren();
    if (shared) {
      session.share();
    }
    context.shared(session, Session.class, () -> session);
    context.onCancel(shared ? session::cancelIfStuck : session::cancel);
    return session;
  }

  private Session prepare(Session session, Context context) throws InterruptedException {
    awaitQueries(context);
    usage.preparations.values().forEach(phase -> phase.forEach(each -> each.run(session)));
    return session;
  }

  private void awaitQueries(Context context) throws InterruptedException {
    if (mustDrain(context)) {
      for (Access.EarlyRead read : usage.reads) {
        read.awaitDrained();
      }
    }
  }

  /** What comes before this pipeline's first row comes before its children's too. */
  Usage goBeforeChildren(Context context) throws Exception {
    if (context.isDryRun()) {
      return usage;
    }
    if (usage.preparations.isEmpty()) {
      awaitQueries(context);
    } else {
      sessionToWrite(context);
    }
    return usage;
  }
}
