package dev.millrace.cli.data;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Field;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.api.profile.TableProfile.Suggestion;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.Profile;
import dev.millrace.engine.yaml.RefusedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pipeline that a profile suggests for its data. It is tried on all the rows before it is
 * shown.
 */
public final class StarterPipeline {
  private static final Profile.Request COUNTS_ONLY = new Profile.Request(0, Map.of(), 0, true);

  private final DataReader data;
  private final Profile profile;

  private StarterPipeline(DataReader data, Profile profile) {
    this.data = data;
    this.profile = profile;
  }

  /**
   * Returns the YAML, with no password in it.
   *
   * @throws RefusedException if the data has no columns
   */
  public static String of(DataReader data, Profile profile) {
    if (profile.table().columns().isEmpty()) {
      throw DataRequest.refusal("the data has no columns, so there are no fields to fill in");
    }
    return new StarterPipeline(data, profile).text();
  }

  private String text() {
    Suggestion suggested =
        data.format.parsesText() ? profile.table().suggestion() : Suggestion.NONE;
    if (data.settings.containsKey("fields")) {
      return shown(data.settings, Map.of());
    }
    Suggestion asFound = new Suggestion(Map.of(), Map.of(), suggested.notes());
    for (Suggestion each : Stream.of(suggested, asFound).distinct().toList()) {
      Map<String, Object> settings = settings(each);
      if (givesTheSameRows(settings, each)) {
        Map<String, String> notes = new HashMap<>();
        each.notes().forEach((name, note) -> notes.put(PipelineText.literal(name), note));
        return shown(settings, notes);
      }
    }
    return "# With its columns' own names under fields, this data would give other rows.\n"
        + shown(data.settings, Map.of());
  }

  private Map<String, Object> settings(Suggestion suggestion) {
    Map<String, Object> fields = new LinkedHashMap<>();
    Collection<?> added =
        data.settings.get("origin") instanceof Map<?, ?> origin ? origin.values() : List.of();
    boolean glob = data.isGlob();
    for (ColumnProfile column : profile.table().columns()) {
      Field field = column.field();
      boolean mayBeAbsent =
          column.nulls() == profile.table().rows() || (glob && column.nulls() > 0);
      Map<String, Object> entry = new LinkedHashMap<>(data.format.declare(field, mayBeAbsent));
      entry.putAll(suggestion.fields().getOrDefault(field.name(), Map.of()));
      if (!added.contains(field.name())) {
        fields.put(
            PipelineText.literal(field.name()),
            entry.size() == 1 ? entry.getOrDefault("type", entry) : entry);
      }
    }
    Map<String, Object> settings = new LinkedHashMap<>(data.settings);
    profile
        .part()
        .ifPresent(
            part ->
                settings.put(data.format.partSetting().orElseThrow(), PipelineText.literal(part)));
    settings.putAll(suggestion.settings());
    settings.put("fields", fields);
    return settings;
  }

  private boolean givesTheSameRows(Map<String, Object> settings, Suggestion suggestion) {
    Profile tried;
    try {
      tried = data.profile(PipelineText.of(data.type, settings, Map.of()), COUNTS_ONLY);
    } catch (RefusedException e) {
      return false;
    }
    List<ColumnProfile> before = profile.table().columns();
    List<ColumnProfile> after = tried.table().columns();
    if (tried.failure().isPresent() || before.size() != after.size()) {
      return false;
    } else if (data.format.takesConnection()) {
      // A table may have changed meanwhile.
      return true;
    }
    return tried.table().rows() == profile.table().rows()
        && tried.errorCount() == profile.errorCount()
        && IntStream.range(0, before.size())
            .filter(i -> !suggestion.fields().containsKey(before.get(i).field().name()))
            .allMatch(
                i ->
                    before.get(i).nulls() == after.get(i).nulls()
                        && before.get(i).distinct() == after.get(i).distinct());
  }

  private String shown(Map<String, Object> settings, Map<String, String> notes) {
    Map<String, Object> safe = new LinkedHashMap<>();
    Set<String> variables = new LinkedHashSet<>();
    settings.forEach(
        (name, value) ->
            safe.put(name, name.equals("fields") ? value : hidden(name, value, false, variables)));
    String text =
        (variables.isEmpty()
                ? ""
                : "# Set " + String.join(" and ", variables) + " in the environment.\n")
            + PipelineText.of(data.type, safe, notes);
    if (profile.errorCount() == 0) {
      return text;
    }
    return text
        + warning(data, profile).stream().map(line -> "    # " + line + "\n").collect(joining())
        + """
              # To set bad rows aside, add an output with "from: read.rejects", and a limit here:
              # max-errors: %s
          """
            .formatted(profile.errorCount());
  }

  /** Returns lines that say why the pipeline fails on the data as it is, or none if it does not. */
  public static List<String> warning(DataReader data, Profile profile) {
    long bad = profile.errorCount();
    List<String> lines = new ArrayList<>();
    if (bad > 0) {
      lines.add(
          "The data has %s bad row%s, so this pipeline fails. Profile it without --pipeline to see why."
              .formatted(bad, bad == 1 ? "" : "s"));
      lines.addAll(data.advice(profile));
    }
    return lines;
  }

  /** Returns a setting with the name of an environment variable in place of each secret. */
  private static Object hidden(String name, Object value, boolean isHeader, Set<String> variables) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> safe = new LinkedHashMap<>();
      map.forEach(
          (key, each) ->
              safe.put(key, hidden(key.toString(), each, name.equals("headers"), variables)));
      return safe;
    }
    if (!(value instanceof String written)) {
      return value;
    }
    if (isHeader || Secret.isSuggestedBy(name)) {
      return written.matches("(\\w+ )?\\$\\{[^}]*}") ? written : variable(name, variables);
    }
    String text = written;
    if (text.contains("://") || text.startsWith("jdbc:")) {
      for (String secret : new TreeSet<>(Secret.inAddress(text))) {
        text =
            text.replaceAll(
                "(?<==)%s(?![^&;\\s])|(?<=[:/])%1$s(?=@)".formatted(Pattern.quote(secret)),
                Matcher.quoteReplacement(variable("password", variables)));
      }
    }
    return text;
  }

  private static String variable(String name, Set<String> taken) {
    String stem = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    String variable = stem;
    for (int number = 2; !taken.add(variable); number++) {
      variable = stem + "_" + number;
    }
    return "${env:" + variable + "}";
  }
}
