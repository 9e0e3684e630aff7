package dev.millrace.api.command;

import dev.millrace.api.settings.Argument;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The engine with its plugins, for a {@link Command}. Any number of threads can use it. */
public interface Installation {
  /** Returns standard output. {@code System.out} leads to standard error. */
  PrintStream out();

  /** Returns what {@code millrace schema} prints. */
  String schema();

  /**
   * Returns what {@code explain --format json} prints, also for a file with problems, which it then
   * lists. No address is fetched.
   */
  String plan(Subject subject);

  /**
   * Returns JSON with the {@code lineage} that {@code explain --format json} prints, unless the
   * file cannot be read, and the file's {@code folder} as paths there start. No address is fetched.
   */
  String lineage(Subject subject);

  /**
   * Returns an output's first rows as JSON: {@code fields}, {@code rows} of text or null, and
   * perhaps an {@code error}. Only what leads to the output need be free of problems. An interrupt
   * ends it.
   */
  String preview(Subject subject, String output, int rows);

  /**
   * Does what {@code millrace run} does, and returns the exit status.
   *
   * @param options more of that command's, such as {@code --metrics}
   * @throws dev.millrace.api.Refusal with the problems, if the file is refused
   */
  int run(Path file, Map<String, Argument> arguments, List<String> options);

  /** Starts a run, whose standard input is empty. If it is refused, it has failed. */
  Running start(Subject subject);

  /** Returns what profiles data files and tables. */
  DataBrowser data();

  /** Returns what lists and tests named connections. */
  NamedConnections connections();

  /** Returns what tells a file's parameters and environments. */
  RunParameters parameters();

  /** Returns the past runs and the schedules. */
  RunArchive history();

  /** Returns what translates other tools' files. */
  Translator translator();
}
