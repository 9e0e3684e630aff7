package dev.millrace.hop.inject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys of one type of transform, from {@code keys.txt}, whose head explains it. */
record InjectionKeys(String type, List<KeyEntry> all) {
  private static final Map<String, List<String>> TYPES = sections("keys.txt");
  private static final Map<String, List<String>> CHOICES = sections("choices.txt");
  private static final Pattern KEY =
      Pattern.compile("([^>:=]+)(?:>([^:=]+))?(?::(\\w+))?(?:=(.*))?");
  private static final Pattern LIST = Pattern.compile("\\+ (\\S+)(?: from (\\S+))?( grows)?");

  /**
   * A list of options, which gets an item for each row.
   *
   * @param packed where older files have the values of all the items in one element, or empty text
   * @param grows whether it keeps the items that no row reaches
   */
  record ItemList(String path, String packed, boolean grows) {}

  /**
   * What a key stands for.
   *
   * @param path the option, below the transform or else an item of the list
   * @param initial its value in a new item
   */
  record KeyEntry(
      String name, @Nullable ItemList list, String path, ValueForm form, String initial) {}

  /** Returns those of a transform, or throws {@link Unsupported}. */
  static InjectionKeys of(Options transform) {
    String type = transform.text("type");
    List<String> lines = TYPES.get(type);
    if (lines == null) {
      throw new Unsupported("injecting into the type " + type);
    }
    List<KeyEntry> keys = new ArrayList<>();
    ItemList list = null;
    for (String line : lines) {
      Matcher head = LIST.matcher(line);
      if (head.matches()) {
        list =
            new ItemList(
                head.group(1), requireNonNullElse(head.group(2), ""), head.group(3) != null);
      } else {
        for (String word : line.split(" ", -1)) {
          keys.add(read(word, list));
        }
      }
    }
    return new InjectionKeys(type, keys);
  }

  private static KeyEntry read(String word, @Nullable ItemList list) {
    Matcher parts = KEY.matcher(word);
    if (!parts.matches()) {
      throw new IllegalStateException("keys.txt has " + word);
    }
    String form = requireNonNullElse(parts.group(3), "text");
    List<String> choices = CHOICES.get(form);
    return new KeyEntry(
        parts.group(1),
        list,
        requireNonNullElse(parts.group(2), parts.group(1)),
        choices != null && Character.isUpperCase(form.charAt(0))
            ? ValueForm.choice(String.join(" ", choices))
            : ValueForm.named(form),
        requireNonNullElse(parts.group(4), form.equals("flag") ? "N" : ""));
  }

  /** Returns the types that have keys. */
  static List<String> types() {
    return List.copyOf(TYPES.keySet());
  }

  /** Returns the first with a name, or throws {@link Unsupported}. */
  KeyEntry named(String name) {
    return allNamed(name).get(0);
  }

  /** Like {@link #named}, since a few of Hop's keys stand for two options. */
  List<KeyEntry> allNamed(String name) {
    List<KeyEntry> found = all.stream().filter(key -> key.name().equals(name)).toList();
    if (found.isEmpty()) {
      throw new Unsupported(
          "the injection key %s of %s".formatted(Failure.quote(name), type),
          Refusal.suggest(name, all.stream().map(KeyEntry::name).toList()));
    }
    return found;
  }

  /** Returns those of a list's items. */
  List<KeyEntry> in(ItemList list) {
    return all.stream().filter(key -> list.equals(key.list())).toList();
  }

  private static Map<String, List<String>> sections(String resource) {
    Map<String, List<String>> sections = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try (InputStream in = requireNonNull(InjectionKeys.class.getResourceAsStream(resource))) {
      List<String> section = new ArrayList<>();
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          section = new ArrayList<>();
          sections.put(line.substring(1, line.length() - 1), section);
        } else {
          section.add(line.strip());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sections;
  }
}
