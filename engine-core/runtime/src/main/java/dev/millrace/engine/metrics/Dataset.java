package dev.millrace.engine.metrics;

import dev.millrace.api.DataName.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Something outside the run that a transform has read, or has written and published.
 *
 * @param transform in a called pipeline, after the name of its caller and a slash
 * @param name an absolute path, glob or address with no secret in it, a table, or a query. That of
 *     a folder ends in a slash.
 * @param database of a table or a query: its address with no secret in it
 * @param rows empty if the transform cannot tell
 * @param bytes the size of the files that it read, or what it added to those that it wrote
 * @param files the first {@link #MOST_FILES} of those in a glob or a folder
 * @param moreFiles how many are left out of that list
 * @param counts what became of the rows of a table, such as "rows inserted"
 */
public record Dataset(
    String transform,
    Direction direction,
    Kind kind,
    String name,
    @Nullable String database,
    OptionalLong rows,
    OptionalLong bytes,
    List<String> files,
    long moreFiles,
    Map<String, Long> counts) {
  public static final int MOST_FILES = 100;

  /** Which way the rows went. */
  public enum Direction {
    READ,
    WRITTEN
  }

  /** Returns one with no figures yet. */
  public static Dataset named(
      String transform, Direction direction, Kind kind, String name, @Nullable String database) {
    OptionalLong unknown = OptionalLong.empty();
    return new Dataset(
        transform, direction, kind, name, database, unknown, unknown, List.of(), 0, Map.of());
  }

  /** Returns it under other names. */
  public Dataset renamed(String by, String as, @Nullable String in, List<String> listed) {
    return new Dataset(by, direction, kind, as, in, rows, bytes, listed, moreFiles, counts);
  }

  /** Returns it with other figures. */
  public Dataset counted(OptionalLong total, Map<String, Long> figures) {
    return new Dataset(
        transform, direction, kind, name, database, total, bytes, files, moreFiles, figures);
  }

  /** Returns it with the files that its name stands for. */
  public Dataset withFiles(Collection<String> names, OptionalLong size) {
    return withFiles(name, new TreeSet<>(names), 0, size);
  }

  private Dataset withFiles(String as, TreeSet<String> names, long unlisted, OptionalLong size) {
    long more = unlisted;
    for (; names.size() > MOST_FILES; more++) {
      names.pollLast();
    }
    List<String> listed = names.size() == 1 && names.contains(as) ? List.of() : List.copyOf(names);
    return new Dataset(transform, direction, kind, as, database, rows, size, listed, more, counts);
  }

  /** Returns whether it is a table or statements that change a database. */
  public boolean changesDatabase() {
    return direction == Direction.WRITTEN && (kind == Kind.TABLE || kind == Kind.QUERY);
  }

  /** Returns whether its name is that of a folder. */
  public boolean namesFolder() {
    return name.endsWith("/");
  }

  /** Returns it together with more work of its kind. A file that is read again adds no bytes. */
  public Dataset plus(Dataset part) {
    Map<String, Long> figures = new TreeMap<>(counts);
    part.counts.forEach((what, count) -> figures.merge(what, count, Long::sum));
    Dataset sum = counted(rows.isEmpty() ? part.rows : sum(rows, part.rows.orElse(0)), figures);
    boolean sameName = name.equals(part.name);
    TreeSet<String> names = new TreeSet<>(sameName ? files : fileNames());
    boolean hasMore = names.addAll(sameName ? part.files : part.fileNames());
    if (kind != Kind.FILE || (!hasMore && direction == Direction.READ)) {
      return sum;
    }
    return sum.withFiles(
        sameName ? name : commonFolder(name, part.name),
        names,
        moreFiles + part.moreFiles,
        part.bytes.isEmpty() ? part.bytes : sum(bytes, part.bytes.getAsLong()));
  }

  private List<String> fileNames() {
    return files.isEmpty() && !namesFolder() ? List.of(name) : files;
  }

  private static OptionalLong sum(OptionalLong known, long more) {
    return known.isEmpty() ? known : OptionalLong.of(known.getAsLong() + more);
  }

  private static String commonFolder(String one, String other) {
    int end = 0;
    for (int at = 0; at < one.length() && one.regionMatches(at, other, at, 1); at++) {
      end = one.charAt(at) == '/' || one.charAt(at) == '\\' ? at + 1 : end;
    }
    return end == 0 ? "several files" : one.substring(0, end);
  }
}
