package dev.millrace.api.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Optional;

/** A failure to read or write, with a message for users: what, where and why. */
public final class FileProblem extends IOException {
  /** Makes one whose message says it all. */
  public FileProblem(String message) {
    super(message);
  }

  /** Makes one that words its cause, between what was tried and any remedy. */
  public FileProblem(String attempt, IOException cause, String remedy) {
    super(attempt + ": " + reason(cause) + remedy, cause);
  }

  /**
   * Returns the one that a library has wrapped in its own failure, if any. The bytes could then not
   * be fetched, which is no reason to call the file damaged.
   */
  public static Optional<FileProblem> behind(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof FileProblem problem) {
        return Optional.of(problem);
      }
    }
    return Optional.empty();
  }

  /** Returns why an operation failed. The JDK's own message is often no more than a path. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof FileSystemLoopException) {
      return "it is a link to a folder above it";
    } else if (e instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    } else if (e instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }
}
