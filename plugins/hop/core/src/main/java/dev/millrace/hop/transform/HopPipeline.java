package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.ByName;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The transforms of a Hop pipeline that would run, with every option read, and their hops. */
public final class HopPipeline {
  record Hop(String from, String to) {}

  final Map<String, HopTransform> transforms = new LinkedHashMap<>();
  final Set<Hop> hops = new LinkedHashSet<>();
  final LateCommits commits = new LateCommits(this);

  /** The options of every transform in the file, whether it runs or not. */
  final List<Options> all;

  private final ByName<String> names = new ByName<>();
  private final Set<String> switchedOff = new HashSet<>();
  private final List<Untranslatable.Flaw> flaws = new ArrayList<>();

  /**
   * Reads one, or throws {@link Untranslatable}.
   *
   * @param edit comes before the options are read, so what it takes out need not be supported
   */
  HopPipeline(Options root, Site site, Parts parts, Consumer<HopPipeline> edit) {
    all = root.all("transform");
    for (Options transform : all) {
      String name = transform.text("name");
      names.add(name, name);
    }
    Set<String> joined = new HashSet<>();
    for (Options hop : root.all("order/hop")) {
      Hop read = new Hop(exact(hop.text("from")), exact(hop.text("to")));
      Collections.addAll(joined, read.from(), read.to());
      if (hop.flag("enabled", true)) {
        hops.add(read);
        if (!exists(read.from()) || !exists(read.to())) {
          site.noteLooseHop(read.from(), read.to());
        }
      }
    }
    Set<String> running =
        hops.stream().flatMap(hop -> Stream.of(hop.from(), hop.to())).collect(toSet());
    for (Options options : all) {
      HopTransform transform = new HopTransform(options);
      // One that has only disabled hops does not run.
      if (running.contains(transform.name) || !joined.contains(transform.name)) {
        attempt(transform.line, transform.name, () -> add(transform));
      } else {
        switchedOff.add(transform.name);
      }
    }
    hops.removeIf(hop -> !transforms.containsKey(hop.from()) || !transforms.containsKey(hop.to()));
    root.all("transform_error_handling/error").forEach(this::readErrorHop);
    edit.accept(this);
    transforms.values().stream()
        .filter(transform -> !transform.replaced)
        .forEach(transform -> attempt(transform.line, transform.name, () -> transform.read(site)));
    transforms
        .values()
        .forEach(
            each -> attempt(each.line, each.name, () -> LateCommits.lookInto(each, site, parts)));
    transforms.values().forEach(each -> attempt(each.line, each.name, () -> commits.check(each)));
    root.ignore("transform");
    attempt(root.line(), "the pipeline", root::refuseUnread);
    if (!flaws.isEmpty()) {
      throw new Untranslatable(flaws);
    }
  }

  private void add(HopTransform transform) {
    if (transforms.putIfAbsent(transform.name, transform) != null) {
      throw new Refusal("two transforms have this name");
    }
  }

  private void readErrorHop(Options error) {
    Hop hop = new Hop(exact(error.text("source_transform")), exact(error.text("target_transform")));
    // Without its hop, a row that fails ends the run.
    if (error.flag("is_enabled") && hops.contains(hop)) {
      HopTransform source = named(hop.from());
      attempt(
          error.line(),
          source.name,
          () -> {
            source.errorHop = ErrorHop.read(error, hop.to());
            error.refuseUnread();
          });
    }
    error.ignoreAll();
  }

  private void attempt(int line, String subject, Runnable reading) {
    try {
      reading.run();
    } catch (Refusal refusal) {
      flaws.add(new Untranslatable.Flaw(line, subject + ": " + refusal.getMessage()));
    }
  }

  /** Returns the variables that it sets, each with its scope. */
  public Map<String, String> variablesSet() {
    Map<String, String> all = new LinkedHashMap<>();
    transforms.values().forEach(transform -> all.putAll(transform.traits.variablesSet));
    return all;
  }

  /** Returns the files that it runs, as it names them. */
  public List<String> calls() {
    return transforms.values().stream()
        .flatMap(transform -> transform.traits.files.stream())
        .toList();
  }

  /** Returns the exact name of a transform that runs, from that name in any case. */
  public Optional<String> find(String name) {
    return Optional.of(exact(name)).filter(transforms::containsKey);
  }

  /** Returns a name as its transform spells it, since Hop finds one in any case. */
  String exact(String name) {
    return names.find(name).orElse(name);
  }

  boolean exists(String name) {
    return names.find(name).isPresent();
  }

  List<Hop> hopsTo(String name) {
    return hops.stream().filter(hop -> hop.to().equals(name)).toList();
  }

  /** Returns the transforms that one reads or awaits. */
  List<String> justBefore(HopTransform transform) {
    return Stream.concat(
            transform.traits.awaited.stream().map(this::exact),
            hopsTo(transform.name).stream().map(Hop::from))
        .toList();
  }

  /** Returns whether the file has a transform of that name whose hops are all disabled. */
  public boolean isSwitchedOff(String name) {
    return switchedOff.contains(exact(name));
  }

  /** Has a transform do something else, in one copy. It keeps all its hops but an error hop. */
  public void replace(String name, TransformTranslator.Recipe recipe) {
    HopTransform transform = named(name);
    ErrorHop errors = transform.errorHop;
    hops.removeIf(hop -> errors != null && hop.equals(new Hop(name, errors.target())));
    transform.replaced = true;
    transform.copies = "1";
    transform.partitionMethod = "none";
    transform.errorHop = null;
    transform.recipe = recipe;
  }

  /** Returns the options of all the file's transforms. An edit may still change them. */
  public List<Options> options() {
    return all;
  }

  /** Adds a source, with a hop to a transform. */
  public void feed(String name, TransformTranslator.Recipe source) {
    Options options = Options.none();
    options.make("name").set(Rows.freeName(named(name).name + " (input)", transforms.keySet()));
    HopTransform added = new HopTransform(options);
    add(added);
    replace(added.name, source);
    hops.add(new Hop(added.name, name));
  }

  /** Shows a reader all the rows that a transform gives, but for its errors. */
  public void tap(String name, Consumer<Rows> reader) {
    named(name).tap = reader;
  }

  /** Returns the transforms that get rows from one, at once or through others. */
  List<HopTransform> after(String name) {
    Set<String> found = new LinkedHashSet<>(Set.of(name));
    for (int size = 0; size < found.size(); ) {
      size = found.size();
      hops.stream().filter(hop -> found.contains(hop.from())).forEach(hop -> found.add(hop.to()));
    }
    return found.stream().skip(1).map(this::named).toList();
  }

  /** Takes a transform out, with its hops. */
  public void remove(String name) {
    transforms.remove(named(name).name);
    hops.removeIf(hop -> hop.from().equals(name) || hop.to().equals(name));
    for (HopTransform other : transforms.values()) {
      if (other.errorHop != null && other.errorHop.target().equals(name)) {
        other.errorHop = null;
      }
    }
  }

  HopTransform named(String name) {
    HopTransform transform = transforms.get(name);
    if (transform == null) {
      throw new Refusal(
          "the pipeline runs no transform "
              + Failure.quote(name)
              + "; "
              + Refusal.suggest(name, transforms.keySet()));
    }
    return transform;
  }

  /** Returns the transforms, each after those that it reads or awaits. */
  List<HopTransform> inOrder() {
    Map<String, List<String>> waiting = new LinkedHashMap<>();
    for (HopTransform transform : transforms.values()) {
      List<String> earlier = new ArrayList<>(justBefore(transform));
      earlier.addAll(commits.awaitedBy(transform));
      waiting.put(transform.name, earlier);
    }
    List<HopTransform> ordered = new ArrayList<>();
    while (!waiting.isEmpty()) {
      String next =
          waiting.entrySet().stream()
              .filter(entry -> entry.getValue().stream().noneMatch(waiting::containsKey))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElseThrow(() -> circleIn(waiting));
      waiting.remove(next);
      ordered.add(named(next));
    }
    return ordered;
  }

  /** Each waits for another, so going back from any leads into a circle. */
  private Untranslatable circleIn(Map<String, List<String>> waiting) {
    String name = waiting.keySet().iterator().next();
    Set<String> seen = new HashSet<>();
    while (seen.add(name)) {
      name =
          requireNonNull(waiting.get(name)).stream()
              .filter(waiting::containsKey)
              .findFirst()
              .orElseThrow();
    }
    return new Untranslatable(
        named(name).line, name + ": transforms wait for each other in a circle");
  }
}
