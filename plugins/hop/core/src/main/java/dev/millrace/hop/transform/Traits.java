package dev.millrace.hop.transform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a translator says about its transform while it reads the options. */
public final class Traits {
  // Hop finds a transform by its name in any case.
  final Set<String> apart = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  final Set<String> targets = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  final Set<String> awaited = new LinkedHashSet<>();
  final Map<String, String> variablesSet = new LinkedHashMap<>();
  final List<String> files = new ArrayList<>();
  final Set<Store> written = EnumSet.noneOf(Store.class);
  final Set<Store> committed = EnumSet.noneOf(Store.class);
  final Set<Store> writtenFirst = EnumSet.noneOf(Store.class);
  final List<String> parts = new ArrayList<>();
  String connection = "";
  boolean single;
  boolean takesAnyFields;

  /**
   * Says that the hop from a transform is read {@linkplain Flow#from on its own}, as a lookup's is.
   *
   * @return that name
   */
  public String readsApart(String transform) {
    apart.add(transform);
    return transform;
  }

  /**
   * Says that it {@linkplain Flow#give(String, Rows) picks the rows} for the hop to a transform, as
   * a filter does.
   *
   * @return that name
   */
  public String sendsTo(String transform) {
    targets.add(transform);
    return transform;
  }

  /**
   * Says that it needs the {@linkplain Flow#heldUntil end} of a transform that it does not read.
   */
  public void awaits(String transform) {
    awaited.add(transform);
  }

  /**
   * Says that its copies must be one, even where each would get every row or, as a source, give
   * every row: they share a file or a counter, or split one input between them.
   */
  public void copiesAreOne() {
    single = true;
  }

  /**
   * Says that it at most shows its rows, and passes them on. Hops with different fields may meet at
   * it, if the same holds for all the transforms after it.
   */
  public void takesAnyFields() {
    takesAnyFields = true;
  }

  /** Says that it sets a variable, in one of Hop's scopes such as {@code ROOT_WORKFLOW}. */
  public void sets(String variable, String scope) {
    variablesSet.put(variable, scope);
  }

  /**
   * Says that it runs a Hop file, which is then checked with this one. The name may hold variables.
   */
  public void calls(String file) {
    files.add(file);
  }

  /** Like {@link #calls}, for a pipeline whose transforms join this one's run. */
  public void includes(String file) {
    calls(file);
    parts.add(file);
  }

  /**
   * Says that it uses a connection to a database, whose definition and driver are then looked for
   * before the run.
   *
   * @return that name
   */
  public String connects(String name) {
    connection = name;
    return name;
  }

  /** Says that it writes its rows. */
  public void writes(Store store) {
    written.add(store);
  }

  /** Says that it writes when the run starts, wherever it stands. */
  public void writesFirst(Store store) {
    writes(store);
    writtenFirst.add(store);
  }

  /** Says that its rows lead it to look in some stores, where it finds only what is committed. */
  public void readsCommitted(Store... stores) {
    Collections.addAll(committed, stores);
  }
}
