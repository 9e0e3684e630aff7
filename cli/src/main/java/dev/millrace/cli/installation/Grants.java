package dev.millrace.cli.installation;

import dev.millrace.api.command.Subject;
import dev.millrace.engine.Options;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the user has entrusted to this process: passwords, and leave to reach servers. Like the
 * environment variables that it stands in for, it is the whole process's, and ends with it.
 */
final class Grants {
  private static final Map<String, String> VARIABLES = new ConcurrentHashMap<>();
  private static final Map<Path, Set<String>> SERVERS = new ConcurrentHashMap<>();

  private Grants() {}

  static void hold(String variable, String value) {
    VARIABLES.put(variable, value);
  }

  static boolean holds(String variable) {
    return VARIABLES.containsKey(variable);
  }

  static void allow(Path file, Collection<String> servers) {
    SERVERS.computeIfAbsent(file, absent -> ConcurrentHashMap.newKeySet()).addAll(servers);
  }

  static void addTo(Options options, Subject subject) {
    VARIABLES.forEach(options::secretVariable);
    Set<String> allowed = SERVERS.get(subject.file());
    options.lookOnlyAt(
        server -> subject.mayConnect() && (allowed == null || allowed.contains(server)));
  }
}
