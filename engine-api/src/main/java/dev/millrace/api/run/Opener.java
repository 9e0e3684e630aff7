package dev.millrace.api.run;

/**
 * Makes something when the run starts. If the result is {@link AutoCloseable}, the engine closes it
 * after its last use, whether the run succeeds or not.
 *
 * @param <T> what is made
 */
@FunctionalInterface
public interface Opener<T> {
  /** Makes it, on the thread that the context belongs to. */
  T open(Context context) throws Exception;
}
