package dev.millrace.engine.plugin;

import dev.millrace.api.Transform;
import dev.millrace.api.index.IndexEntry;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Another catalog, with a few more transforms. */
final class ExtendedCatalog extends Catalog {
  private final Catalog base;
  private final Map<String, Transform<?>> more;

  ExtendedCatalog(Catalog base, Map<String, Transform<?>> more) {
    this.base = base;
    this.more = more;
  }

  @Override
  Optional<Object> find(String kind, String name) {
    Transform<?> added = kind.equals(IndexEntry.TRANSFORM) ? more.get(name) : null;
    return added == null ? base.find(kind, name) : Optional.of(Loaded.of(added));
  }

  @Override
  Set<String> names(String kind) {
    return base.names(kind);
  }

  @Override
  String suspects(String type) {
    return base.suspects(type);
  }
}
