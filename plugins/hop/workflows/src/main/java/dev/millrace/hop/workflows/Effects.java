package dev.millrace.hop.workflows;

import dev.millrace.api.call.Reach;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What a workflow's actions do beyond their own work, as their translators tell it. */
public final class Effects {
  /** A translator that has such things to tell. */
  public interface Translator extends ActionTranslator {
    /** Like {@link #translate(Options, Site)}. */
    List<NativeAction> translate(Options options, Site site, Effects effects);

    @Override
    default List<NativeAction> translate(Options options, Site site) {
      return translate(options, site, new Effects(Set.of()));
    }
  }

  /**
   * Makes an action's steps go round.
   *
   * @param condition the step, which may stand there twice, whose false answer ends the action well
   * @param length how many of the last steps are repeated
   */
  record Loop(ActionTranslator.NativeAction condition, int length) {}

  final Map<String, Reach> variables = new LinkedHashMap<>();
  final List<String> files = new ArrayList<>();
  final Map<String, Map<String, Object>> connections = new LinkedHashMap<>();
  boolean setsAnything;

  // These are of the action that is being read.
  final Set<String> setByAction = new LinkedHashSet<>();
  long timeoutMillis;
  @Nullable Loop loop;

  private final Set<String> parameters;

  Effects(Set<String> parameters) {
    this.parameters = parameters;
  }

  void startAction() {
    setByAction.clear();
    timeoutMillis = 0;
    loop = null;
  }

  /** Returns the parameters that the workflow declares. */
  public Set<String> parameters() {
    return parameters;
  }

  /** Says that the action sets a variable. */
  public void sets(String variable, Reach reach) {
    setByAction.add(variable);
    variables.merge(variable, reach, BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  /** Says that it sets variables whose names only the run can tell. */
  public void setsAnything() {
    setsAnything = true;
  }

  /** Says that it runs a Hop file. The name may hold variables. */
  public void calls(String file) {
    files.add(file);
  }

  /** Declares a named connection, and returns whether any other for its address is the same. */
  public boolean connects(String name, Map<String, Object> settings) {
    for (Map<String, Object> other : connections.values()) {
      if (Objects.equals(other.get("url"), settings.get("url"))) {
        return other.equals(settings);
      }
    }
    return connections.putIfAbsent(name, settings) == null;
  }

  /** Says how long it may take; 0 is for ever. */
  public void timeout(long millis) {
    timeoutMillis = millis;
  }
}
