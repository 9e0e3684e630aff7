package dev.millrace.api.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads, tests and browses the connections that a file can name. Lists are JSON. */
public interface NamedConnections {
  /**
   * One of a subject's connections.
   *
   * @param secrets they stand in for environment variables, in one call alone
   */
  record Choice(Subject subject, String name, Map<String, String> secrets) {}

  /**
   * Returns a schema like {@link Installation#schema}, with the types of connection in place of the
   * transforms.
   */
  String types();

  /**
   * Returns {@code connections}, with those of all the project's environments, the {@code project}
   * and {@code problems}. Paths start at the subject's folder. It connects to nothing, and tells no
   * secret.
   */
  String list(Subject subject);

  /**
   * Connects, and returns a sentence about what has answered. An interrupt ends it.
   *
   * @throws dev.millrace.api.Refusal with the cause, if it cannot
   */
  String test(Choice connection);

  /** Returns a database's tables and views. It fails as {@link #test} does. */
  String tables(Choice connection);

  /** Returns the columns of one of those. */
  String columns(Choice connection, String table);

  /** Has a secret stand in for an environment variable in each subject, until the process ends. */
  void hold(String variable, String secret);

  /**
   * Adds to the servers that planning a file may reach. From the first call on, {@link
   * Subject#mayConnect} holds for these alone.
   */
  void allow(Path file, List<String> servers);
}
