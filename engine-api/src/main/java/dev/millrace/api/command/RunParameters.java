package dev.millrace.api.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file can be given to run with, and what the user gave it last. */
public interface RunParameters {
  /**
   * One that the file declares, or that its connections use. No text in it shows a secret.
   *
   * @param given what the user has given, if anything
   * @param fallback what it is otherwise, if that can be told
   * @param fromEnvironment whether the environment supplies that
   * @param required whether it has no value unless it is given one
   * @param secret whether a value that is given must not be shown
   */
  record Parameter(
      String name,
      @Nullable String given,
      @Nullable String fallback,
      boolean fromEnvironment,
      boolean required,
      boolean secret) {}

  /**
   * All that can be chosen for a file.
   *
   * @param usualEnvironment the one for a run that picks none
   * @param notRemembered why the choice will be forgotten, if it will
   */
  record Choices(
      List<Parameter> parameters,
      List<String> environments,
      @Nullable String usualEnvironment,
      @Nullable String notRemembered) {}

  /** What the user has chosen. */
  record Chosen(Map<String, String> parameters, @Nullable String environment) {}

  /**
   * Remembers a subject's environment and values, but for those that may be secrets, and returns
   * what can be chosen as the file now stands. It connects to nothing.
   */
  Choices choose(Subject subject);

  /** Returns what is remembered for a file. */
  Chosen recall(Path file);
}
