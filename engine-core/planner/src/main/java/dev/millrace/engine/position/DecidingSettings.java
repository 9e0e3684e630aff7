package dev.millrace.engine.position;

import dev.millrace.api.data.Field;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The settings that decide which of a source's rows reach an output. */
final class DecidingSettings {
  /**
   * The settings of a source that leave its rows as they are, or that its identity covers. Any that
   * is not named here or below counts, so that a new one is safe.
   */
  private static final Set<String> NEUTRAL =
      Set.of(
          "incremental",
          "file",
          "files",
          "url",
          "connection",
          "user",
          "table",
          "sql",
          "query",
          "headers",
          "timeout",
          "retries",
          "read-only",
          "origin",
          "fields",
          "union-by-name",
          "ragged",
          "rows-optional",
          "trust-formulas",
          "number-duplicates");

  /** Those that only say how it reads values, and so count once some field decides. */
  private static final Set<String> OF_VALUES =
      Set.of(
          "encoding",
          "trim",
          "nulls",
          "true-values",
          "false-values",
          "decimal-separator",
          "thousands-separator",
          "units",
          "locale",
          "calendar",
          "calendar-zone");

  /** The filters, and the expressions of the fields that they test. */
  final List<WrittenSettings> tests = new ArrayList<>();

  /** Those of which a plan cannot tell: of a join's other input, say, or of a script. */
  final List<WrittenSettings> possible = new ArrayList<>();

  /** The source's own. */
  final List<WrittenSettings> connections = new ArrayList<>();

  /**
   * The pieces of both kinds whose loss may let more rows pass, as a transform's name, an equals
   * sign and a hash. They are cut so that an added rule or column only adds one.
   */
  final Set<String> filters = new TreeSet<>();

  /** By transform that may drop rows, the hashes of its own pieces. */
  final Map<String, List<String>> pieces = new HashMap<>();

  /** The {@link OutputRoutes}, each as an output, an equals sign and its conditions. */
  final Set<String> routes = new TreeSet<>();

  /** Like {@link #filters}, for what decides which rows go to errors that are read. */
  final Set<String> failing = new TreeSet<>();

  /** The source's own settings that choose rows, each as its name, an equals sign and a hash. */
  final Set<String> reading = new TreeSet<>();

  /** For each field that either kind uses, the transforms that give it a value on the way. */
  final Map<String, Set<String>> makers = new TreeMap<>();

  static DecidingSettings of(PositionWiring wiring) {
    DecidingSettings found = new DecidingSettings();
    new RowTracer(wiring, found).trace();
    new OutputRoutes(wiring, found).trace();
    // Any field may make a row fail, so its parameters must not part positions as a filter's do.
    DecidingSettings failures = new DecidingSettings();
    new RowTracer(wiring, failures).traceFailures(found.pieces.keySet());
    found.failing.addAll(failures.filters);
    found.reading.addAll(failures.reading);
    failures.makers.forEach((field, names) -> found.makersOf(field).addAll(names));
    return found;
  }

  Set<String> makersOf(String field) {
    return makers.computeIfAbsent(field, absent -> new HashSet<>());
  }

  /** Adds what says which rows the source finds, such as a sheet or a footer to skip. */
  void addSource(WrittenSettings settings) {
    List<String> texts = new ArrayList<>();
    for (Node.Entry setting : settings.entries()) {
      String name = setting.key().text();
      if (!NEUTRAL.contains(name) && !OF_VALUES.contains(name)) {
        texts.addAll(texts(settings, settings.part(setting).with()));
      }
    }
    reading.add("which rows it reads=" + PositionIdentity.hash(texts));
  }

  /** Adds what says how the source reads a field that decides. */
  void addSourceField(WrittenSettings settings, String field) {
    List<String> texts = new ArrayList<>(List.of(field));
    for (Node.Entry setting : settings.entries()) {
      if (OF_VALUES.contains(setting.key().text())) {
        texts.addAll(texts(settings, settings.part(setting).with()));
      } else if (setting.key().text().equals("fields")
          && setting.value() instanceof Node.Mapping fields) {
        Node declared = fields.get(field);
        texts.addAll(declared == null ? List.of() : texts(settings, declared));
      }
    }
    reading.add("how it reads the field " + field + "=" + PositionIdentity.hash(texts));
    addColumns(settings, field::equals);
  }

  /** Without a header, a field's place in the list says which column it is. */
  private void addColumns(WrittenSettings settings, Predicate<String> decides) {
    if (settings.with() instanceof Node.Mapping all
        && all.get("header") instanceof Node.Scalar header
        && settings.filled(header.text()).equalsIgnoreCase("false")
        && all.get("fields") instanceof Node.Mapping fields) {
      int column = 0;
      for (String field : fields.entries().keySet()) {
        column++;
        if (decides.test(field)) {
          reading.add("which column is the field " + field + "=" + column);
        }
      }
    }
  }

  /** Adds a transform whose errors are read. An added entry or item only adds a piece. */
  void addFailing(PlannedTransform transform, WrittenSettings settings) {
    if (transform.inputs().isEmpty()) {
      addColumns(settings, any -> true);
    }
    List<String> rest = new ArrayList<>(List.of(transform.type()));
    for (Node.Entry setting : settings.entries()) {
      // A source's files are part of its identity, however they are spelt.
      if (setting.key().text().equals("incremental")
          || (transform.inputs().isEmpty() && setting.key().text().equals("file"))) {
        continue;
      }
      List<String> keys = List.of(setting.key().text());
      if (setting.value() instanceof Node.Scalar || Credentials.areAt(keys)) {
        rest.addAll(texts(settings, settings.part(setting).with()));
      } else if (setting.value() instanceof Node.Mapping map) {
        map.entries()
            .values()
            .forEach(each -> addFilter(transform, texts(settings, settings.part(each).with())));
      } else {
        setting.value().asList().forEach(item -> addFilter(transform, texts(settings, item)));
      }
    }
    addFilter(transform, rest);
  }

  /** Adds a transform that may drop rows: the source's if it is fed, or else a join's others. */
  void addDropping(
      PlannedTransform transform, WrittenSettings settings, boolean isFilter, boolean isFed) {
    (isFilter && isFed ? tests : possible).add(settings);
    boolean onlyChecks =
        !isFilter && transform.main().fields().equals(transform.primaryInput().fields());
    List<String> rest = new ArrayList<>(List.of(transform.type()));
    for (Node.Entry setting : settings.entries()) {
      if (onlyChecks && setting.value() instanceof Node.Mapping rules) {
        rules
            .entries()
            .values()
            .forEach(rule -> addPiece(transform, texts(settings, rule.value())));
      } else {
        rest.addAll(texts(settings, settings.part(setting).with()));
      }
    }
    addPiece(transform, rest);
  }

  private void addPiece(PlannedTransform transform, List<String> texts) {
    addFilter(transform, texts);
    pieces
        .computeIfAbsent(transform.name(), absent -> new ArrayList<>())
        .add(PositionIdentity.hash(texts));
  }

  /** Adds the source of another input, but for its fields, which count only if they are used. */
  void addOtherSource(PlannedTransform source, WrittenSettings settings) {
    List<String> fields = source.main().fields().stream().map(Field::name).toList();
    List<String> texts = new ArrayList<>();
    for (Node.Entry setting : settings.entries()) {
      if (!(setting.value() instanceof Node.Mapping listed
          && fields.containsAll(listed.entries().keySet()))) {
        texts.addAll(texts(settings, settings.part(setting).with()));
      }
    }
    addFilter(source, texts);
  }

  /** Adds what defines a field that decides, without the entries of unrelated fields. */
  void addField(PlannedTransform maker, WrittenSettings all, String field, boolean isTested) {
    makersOf(field).add(maker.name());
    for (Node.Entry setting : all.entries()) {
      if (setting.value() instanceof Node.Mapping fields && fields.get(field) != null) {
        for (Node.Entry entry : entriesFor(field, fields)) {
          (isTested ? tests : possible).add(all.part(entry));
          addFilter(maker, entry.value().scalars().map(Node.Scalar::text).toList());
        }
      } else {
        possible.add(all.part(setting));
        Node item =
            setting.value().asList().stream()
                .filter(each -> each.find(field).isPresent())
                .findFirst()
                .orElse(setting.value());
        addFilter(maker, texts(all, all.part(new Node.Entry(setting.key(), item)).with()));
      }
    }
  }

  private void addFilter(PlannedTransform transform, List<String> texts) {
    filters.add(transform.name() + "=" + PositionIdentity.hash(texts));
  }

  private static List<String> texts(WrittenSettings all, Node part) {
    List<String> texts = new ArrayList<>();
    new WrittenSettings(part, all.view())
        .forEachValue(
            (keys, text) -> {
              if (!Credentials.areAt(keys)) {
                texts.add(keys + Credentials.without(text));
              }
            });
    return texts;
  }

  /** An expression may use the fields that are listed before it. */
  private static List<Node.Entry> entriesFor(String field, Node.Mapping fields) {
    Map<String, Node.Entry> used = new LinkedHashMap<>();
    List<Node.Entry> entries = new ArrayList<>(fields.entries().values());
    Collections.reverse(entries);
    for (Node.Entry entry : entries) {
      String name = entry.key().text();
      Pattern word =
          Pattern.compile("(?<![\\p{L}\\p{N}_:{])" + Pattern.quote(name) + "(?![\\p{L}\\p{N}_])");
      if (name.equals(field)
          || used.values().stream()
              .flatMap(later -> later.value().scalars())
              .anyMatch(text -> word.matcher(text.text()).find())) {
        used.put(name, entry);
      }
    }
    return List.copyOf(used.values());
  }
}
