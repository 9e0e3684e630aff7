package dev.millrace.api.action;

import dev.millrace.api.DataName;
import dev.millrace.api.Locks;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Handover;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One attempt's way to the engine, to be used on the attempt's own thread. On a timeout or when the
 * workflow is cancelled, that thread is interrupted; let the exception pass.
 */
public interface ActionContext {
  /** Shows a message to the user, under the action's name. */
  void log(String message);

  /**
   * Runs a pipeline or workflow to its end. It commits on its own, and its metrics become part of
   * the action's. The caller closes the result, or hands it on.
   *
   * @throws CallFailure if it is refused or fails
   */
  Handover call(Call call);

  /**
   * Like {@link #call(Call)}, for one of the {@link #expect expected} calls. If the run resumes a
   * failed one in which the call committed and set no value with a reach, it is left out and gives
   * nothing.
   */
  Handover call(Call call, String key);

  /**
   * Names the calls that this attempt may make, by keys that differ from each other and are the
   * same in another process. They are saved after a failure, so they must hold no secret.
   *
   * @throws dev.millrace.api.run.Failure if a resumed run cannot tell which of them are done
   */
  void expect(List<String> keys);

  /** Gives values and rows to later actions, if this attempt succeeds. The engine closes them. */
  void handOn(Handover handover);

  /**
   * Notes, for the run's record, something that the action has read. All its files become one
   * entry, and so do the parts of one table.
   *
   * @param counts any of "rows", "bytes" and others such as "rows skipped"
   */
  void haveRead(DataName source, Map<String, Long> counts);

  /** Like {@link #haveRead}, for a change that stands even if the attempt goes on to fail. */
  void haveWritten(DataName target, Map<String, Long> counts);

  /**
   * Waits for the locks that the action declares, as a pipeline does, and holds them until the
   * result is closed.
   *
   * @throws dev.millrace.api.run.Failure if that takes longer than the user allows
   */
  Closeable hold(Consumer<Locks> declaration);

  /** Returns what earlier actions have read. */
  EarlierInputs earlierInputs();

  /** Returns one object for all the attempts, so that a retry need not repeat what is done. */
  <T> T acrossAttempts(Class<T> type, Supplier<? extends T> maker);

  /**
   * Returns one object for all the actions of this run, nested ones too, which may use it at once.
   * A run that resumes another gets a new one.
   */
  <T> T acrossActions(Class<T> type, Supplier<? extends T> maker);

  /**
   * Registers a way to end a wait that an interrupt does not end, such as closing a socket. It is
   * called on another thread.
   */
  void onCancel(AutoCloseable cancel);
}
