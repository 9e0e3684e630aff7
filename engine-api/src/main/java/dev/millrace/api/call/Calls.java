package dev.millrace.api.call;

import dev.millrace.api.Plan;
import dev.millrace.api.Surroundings;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.util.function.Consumer;

/**
 * Runs other files for one copy of a transform, each to its end. Close what a call returns. A
 * pipeline that rows stream through is not called, but {@linkplain Plan#inline inline}.
 */
public interface Calls {
  /**
   * Runs a pipeline inside this run: it has the same {@linkplain Context#shared shared} resources,
   * and what it writes commits with this run. The transform has {@linkplain Surroundings#check
   * checked} such a call while planning.
   *
   * @throws CallFailure if it is refused, or fails and leaves nothing
   * @throws Failure if it fails after it has worked in a shared transaction; the run must fail too
   */
  Handover inTransaction(Call call) throws Exception;

  /**
   * Runs a pipeline or workflow as a workflow runs an action: it commits on its own, sees nothing
   * that this run has not committed, and its values go to this pipeline's {@link Caller}. In a dry
   * run a pipeline commits nothing, and a workflow fails. The transform has {@linkplain
   * Plan#withOwnTransactions declared} such calls.
   *
   * @param log hears what a workflow's actions say
   * @throws CallFailure if it is refused or fails
   */
  Handover inOwnTransaction(Call call, Consumer<String> log) throws Exception;
}
