package dev.millrace.engine.settings;

import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the values in all of a run's files were made from, beside the command line, so that a
 * restart can tell whether it would work on the same things. A parameter counts as it is written,
 * and the variables in it count apart: what it comes to may differ from one call to the next.
 */
public final class ValueSources {
  /** A loop may bring a file, or a query, for each row. */
  private static final int MOST = 1000;

  /** What gives a value. */
  public enum Kind {
    /** One of the environment's. */
    PARAMETER,
    VARIABLE,
    /** What a file's parameter is when nobody gives it. */
    DEFAULT,
    /** The url of one. */
    CONNECTION
  }

  /**
   * One of them.
   *
   * @param file where it is written, or empty if it holds for the whole run
   * @param late whether it was met only once the run was under way, so that no check will meet it
   */
  public record Use(Kind kind, String name, String file, String text, boolean late) {
    private String key() {
      return kind + " " + name + " " + file;
    }

    Use with(String other) {
      return new Use(kind, name, file, other, late);
    }
  }

  /** One that is not as it was. Neither text shows a secret. */
  public record Change(Use before, String now) {}

  private final Map<String, Use> uses = new HashMap<>();
  private final Map<String, Node> environment = new HashMap<>();
  private final List<Use> inherited = new ArrayList<>();
  private final Set<String> inPlaces = new HashSet<>();
  private final Set<String> code = new HashSet<>();
  private final Set<String> undeclared = new HashSet<>();
  private boolean checked;
  private boolean hasVariables;

  ValueSources() {}

  /** Notes that the run's check is over. */
  public synchronized void endCheck() {
    checked = true;
  }

  /** Notes a parameter of the environment, which the run may never use. */
  synchronized void offer(String name, Node written) {
    environment.put(name, written);
  }

  synchronized void addUndeclared(String name) {
    undeclared.add(name);
  }

  /** Returns the parameters that connections, or the environment, have used undeclared. */
  public synchronized Set<String> undeclared() {
    return Set.copyOf(undeclared);
  }

  /** Notes one that is written in a file. */
  public void add(Kind kind, String name, String file, Node written) {
    add(kind, name, file, textOf(written));
  }

  synchronized void add(Kind kind, String name, String file, String text) {
    hasVariables |= kind == Kind.VARIABLE;
    if (uses.size() < MOST || file.isEmpty()) {
      Use use = new Use(kind, name, file, text, checked);
      uses.putIfAbsent(use.key(), use);
    }
  }

  /** Notes a setting that says where data is, which a run's record tells anyway. */
  synchronized void addPlace(Argument value) {
    for (String part : value.origin().secrets()) {
      if (inPlaces.size() < MOST
          && !part.contains("://")
          && PublicValues.placeOf(value.text()).contains(part)) {
        inPlaces.add(part);
      }
    }
  }

  /** Notes an expression or a query as it is written, once its variables have been read. */
  synchronized void addCode(String written) {
    if (hasVariables && code.size() < MOST) {
      code.add(written);
    }
  }

  private static String textOf(Node written) {
    if (written instanceof Node.Sequence list) {
      StringJoiner items = new StringJoiner(", ", "[", "]");
      list.items().forEach(item -> items.add(textOf(item)));
      return items.toString();
    }
    return written instanceof Node.Scalar value && !value.isNull() ? value.text() : "";
  }

  private synchronized PublicValues judge(Secrets secrets) {
    return new PublicValues(secrets, Set.copyOf(inPlaces), Set.copyOf(code));
  }

  private synchronized List<Use> all() {
    Map<String, Use> all = new HashMap<>(uses);
    inherited.forEach(use -> all.putIfAbsent(use.key(), use));
    return List.copyOf(all.values());
  }

  /** Returns those that may be stored. Of a secret there is no trace, not even a digest. */
  public List<Use> withoutSecrets(Secrets secrets) {
    PublicValues judge = judge(secrets);
    List<Use> shown = new ArrayList<>();
    for (Use use : all()) {
      String text = judge.shown(use);
      if (text != null && !text.isEmpty()) {
        shown.add(use.with(text));
      }
    }
    shown.sort(Comparator.comparing(Use::kind).thenComparing(Use::key));
    return shown;
  }

  /**
   * Holds a run that has been checked against what an earlier one has stored. It takes over what
   * only that one has met, for the sake of a further restart.
   *
   * @param given the parameters for which the user has said which value is wanted
   */
  public List<Change> compare(List<Use> earlier, Set<String> given, Secrets secrets) {
    PublicValues judge = judge(secrets);
    List<Change> changes = new ArrayList<>();
    for (Use before : earlier) {
      String now = present(before, given);
      if (now != null && !matches(before.text(), PublicValues.placeOf(now))) {
        String shown = judge.shown(before.with(now));
        changes.add(new Change(before, shown == null ? Secret.MASK : shown));
      }
    }
    return changes;
  }

  private synchronized @Nullable String present(Use before, Set<String> given) {
    Use now = uses.get(before.key());
    if (now != null) {
      return now.text();
    } else if (before.kind() == Kind.VARIABLE) {
      return before.late() ? inherit(before, System.getenv(before.name())) : null;
    } else if (before.kind() == Kind.PARAMETER && !given.contains(before.name())) {
      Node written = environment.get(before.name());
      return written == null ? null : inherit(before, textOf(written));
    }
    return null;
  }

  private @Nullable String inherit(Use before, @Nullable String now) {
    inherited.add(before);
    return now;
  }

  /** A password may happen to be a part of an address, and may have changed since. */
  private static boolean matches(String stored, String now) {
    StringJoiner pattern = new StringJoiner(".+");
    for (String part : stored.split(Pattern.quote(Secret.MASK), -1)) {
      pattern.add(Pattern.quote(part));
    }
    return now.matches(pattern.toString());
  }
}
