package dev.millrace.engine.workflow;

import dev.millrace.api.Locks;
import dev.millrace.api.call.Call;
import dev.millrace.api.file.SpillFile;
import dev.millrace.engine.file.CallSite;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.file.InputLog;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.planner.CalledFile;
import dev.millrace.engine.plugin.Catalog;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;

/** What a workflow needs from the engine: its types, and the files that its actions name. */
public interface WorkflowHost extends CalledFile.Children {
  Catalog catalog();

  /** Returns a new temporary file, which the caller closes. */
  SpillFile spillFile() throws IOException;

  /** Takes an action's locks, which end when the result is closed. */
  Closeable hold(Consumer<Locks> declaration);

  /** Returns the id of the outermost file's run. */
  String runId();

  /** Returns what the pipelines under the outermost file have read. */
  InputLog inputs();

  /** Returns what follows the files that the run's incremental listings hand on. */
  HandedFiles handed();

  /** Returns what the actions under the outermost file share, by its class. */
  ConcurrentMap<Class<?>, Object> shared();

  /** Hears that an action itself has changed data, which it might do twice if it ran again. */
  void changedData();

  /** Tells of something that an action itself has read or written. */
  void used(Dataset dataset);

  /**
   * Checks and plans a call, and runs it on this thread, with commits of its own. An interrupt
   * cancels it, and is passed on once it has ended.
   *
   * @param listener for a workflow's actions, or to watch a pipeline
   * @param starting is called between planning and running, and may throw to prevent the run
   * @throws CallFailure if it is refused
   */
  CallResult run(
      Call call,
      WorkflowStart start,
      WorkflowListener listener,
      CallSite caller,
      Runnable starting);
}
