package dev.millrace.hop.inject;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.inject.Injection.KeyValues;
import dev.millrace.hop.inject.InjectionKeys.ItemList;
import dev.millrace.hop.inject.InjectionKeys.KeyEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values into the options of one transform of a template. */
final class InjectedOptions {
  private final Options transform;
  private final InjectionKeys keys;

  private InjectedOptions(Options transform) {
    this.transform = transform;
    keys = InjectionKeys.of(transform);
  }

  /** Returns one of some transforms by its name, in any case. */
  static Optional<Options> find(List<Options> transforms, String name) {
    return transforms.stream().filter(each -> each.text("name").equalsIgnoreCase(name)).findFirst();
  }

  /** Edits the transforms of a template. As in Hop, values for one that it lacks are left out. */
  static void apply(List<KeyValues> all, List<Options> transforms) {
    for (Options transform : transforms) {
      String name = transform.text("name");
      List<KeyValues> own =
          all.stream().filter(values -> values.transform().equalsIgnoreCase(name)).toList();
      try {
        if (!own.isEmpty()) {
          new InjectedOptions(transform).apply(own);
        }
      } catch (Refusal refusal) {
        throw new Refusal(name + ": " + refusal.getMessage());
      }
    }
  }

  private void apply(List<KeyValues> all) {
    Map<ItemList, Map<KeyEntry, KeyValues>> lists = new LinkedHashMap<>();
    for (KeyValues values : all) {
      for (KeyEntry key : keys.allNamed(values.key())) {
        ItemList list = key.list();
        if (list == null) {
          values.texts().stream().limit(1).forEach(text -> write(transform, key, text));
        } else if (!values.texts().isEmpty()) {
          lists.computeIfAbsent(list, absent -> new LinkedHashMap<>()).put(key, values);
        }
      }
    }
    lists.forEach(this::fill);
  }

  /** Each row edits the item at its place, so what is not injected stays as the template has it. */
  private void fill(ItemList list, Map<KeyEntry, KeyValues> columns) {
    List<KeyEntry> own = keys.in(list);
    unpack(list, own);
    int rows = columns.values().stream().mapToInt(each -> each.texts().size()).max().orElse(0);
    List<Options> items = new ArrayList<>(transform.all(list.path()));
    if (!list.grows() && items.size() > rows) {
      List<Options> surplus = items.subList(rows, items.size());
      transform.remove(surplus);
      surplus.clear();
    }
    while (items.size() < rows) {
      Options item = addItem(list);
      own.stream()
          .filter(key -> !key.initial().isEmpty())
          .forEach(key -> optionOf(item, key.path()).set(key.initial()));
      items.add(item);
    }
    // In the table's order, which has a line before its splitter.
    for (KeyEntry key : own) {
      KeyValues values = columns.get(key);
      for (int row = 0; values != null && row < items.size(); row++) {
        if (values.constant() || row < values.texts().size()) {
          write(items.get(row), key, values.texts().get(values.constant() ? 0 : row));
        }
      }
    }
    if (own.get(0).form() == ValueForm.LINE
        && items.stream().anyMatch(item -> !item.text().isBlank())) {
      throw new Refusal("a line has no splitter; inject one with each");
    }
  }

  /** Gives each item of an older file's list an element of its own. */
  private void unpack(ItemList list, List<KeyEntry> own) {
    for (Options old :
        list.packed().isEmpty() ? List.<Options>of() : transform.all(list.packed())) {
      List<Options> items =
          Stream.generate(() -> addItem(list)).limit(old.all(own.get(0).path()).size()).toList();
      for (KeyEntry key : own) {
        List<Options> values = old.all(key.path());
        for (int at = 0; at < Math.min(values.size(), items.size()); at++) {
          items.get(at).make(key.path()).set(values.get(at));
        }
        old.remove(values);
      }
      if (old.all("*").isEmpty()) {
        transform.remove(List.of(old));
      }
    }
  }

  private Options addItem(ItemList list) {
    int last = list.path().lastIndexOf('/');
    Options holder = last < 0 ? transform : transform.make(list.path().substring(0, last));
    return holder.add(list.path().substring(last + 1));
  }

  private static void write(Options holder, KeyEntry key, @Nullable String text) {
    // Hop's older way to inject, by which lists grow, passes over empty text too.
    boolean skipsEmpty = key.list() != null && key.list().grows();
    try {
      if (text != null && !(skipsEmpty && text.isEmpty())) {
        key.form().write(optionOf(holder, key.path()), text);
      }
    } catch (Refusal refusal) {
      throw new Refusal(key.name() + ": " + refusal.getMessage());
    }
  }

  /** Takes the option out of its older place, where it would win. */
  private static Options optionOf(Options holder, String path) {
    String[] places = path.split("\\|", 2);
    if (places.length > 1) {
      holder.remove(holder.all(places[1]));
    }
    return path.equals(".") ? holder : holder.make(places[0]);
  }
}
