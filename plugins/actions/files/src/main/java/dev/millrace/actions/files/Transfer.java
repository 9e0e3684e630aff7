package dev.millrace.actions.files;

import java.io.IOException;
import java.util.List;

/** The copy or move of one file or folder. The target appears whole or not at all. */
sealed interface Transfer permits DiskTransfer, StorageTransfer {
  /** Returns a {@link Path} or an {@link Address}. */
  Object source();

  /** Returns a {@link Path} or an {@link Address}. */
  Object target();

  /** Returns the real places that it reads or removes. */
  List<Object> realSources() throws IOException;

  /** Returns the real places that its target stands for. One that is no source may be left out. */
  List<Object> realTargets() throws IOException;

  /** Fails if its source is what its target holds. */
  void checkDistinct() throws IOException;

  /** Returns whether it is the move of a file that {@linkplain Unread#stays stays}. */
  boolean stays(boolean named, Unread unread) throws IOException;

  /** Fails unless it can be done without loss. Returns whether the target is already as asked. */
  boolean check(Unread unread) throws IOException, InterruptedException;

  /**
   * Does it, and returns false if all of the source stays.
   *
   * @param isThere what {@link #check} has returned
   * @param named see {@link Unread#stays}
   */
  boolean perform(boolean isThere, boolean named, Unread unread)
      throws IOException, InterruptedException;
}
