package dev.millrace.libraries.formats;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The columns of the files that an input reads without {@code fields}, matched by their headings.
 */
public final class GuessedColumns {
  private final TableGuess table;
  private final boolean union;
  private final int earlier;
  private final Map<String, ColumnGuess> named = new LinkedHashMap<>();

  /** Columns to the right of a header's names, by their index. They count if they have values. */
  private final NavigableMap<Integer, ColumnGuess> unnamed = new TreeMap<>();

  /** Starts as if a file with no rows had come first, with any fields that earlier runs gave. */
  public GuessedColumns(TableGuess table, boolean union, List<Field> earlier) {
    this.table = table;
    this.union = union;
    for (Field field : earlier) {
      named.put(field.name(), table.column());
    }
    this.earlier = earlier.size();
  }

  /**
   * Starts a file, and returns the guess for each of its columns, by their index.
   *
   * @throws Failure if it has other columns than the first file, and may not
   */
  public IntFunction<ColumnGuess> of(Headings headings) {
    List<String> known = List.copyOf(named.keySet());
    List<String> own = headings.fieldNames();
    int[] columns = headings.columns(known, 0);
    @Nullable ColumnGuess[] guesses = new ColumnGuess[own.size()];
    for (int field = 0; field < columns.length; field++) {
      if (columns[field] == Headings.ABSENT) {
        if (field < earlier && known.get(field).equals(Headings.unnamed(field))) {
          unnamed.put(field, named.get(known.get(field)));
        } else {
          checkUnion(headings, "lacks", known.get(field));
        }
      } else if (guesses[columns[field]] != null) {
        throw headings.failure(
            "the column %s fits two of an earlier file; rename it, or pick columns with `fields`"
                .formatted(Failure.quote(own.get(columns[field]))));
      } else {
        guesses[columns[field]] = named.get(known.get(field));
      }
    }
    for (int column = 0; column < guesses.length; column++) {
      if (guesses[column] == null) {
        if (!known.isEmpty()) {
          checkUnion(headings, "also has", own.get(column));
        }
        guesses[column] = table.column();
        named.put(own.get(column), guesses[column]);
      }
    }
    return column ->
        column < guesses.length
            ? requireNonNull(guesses[column])
            : unnamed.computeIfAbsent(column, absent -> table.column());
  }

  private void checkUnion(Headings headings, String verb, String name) {
    if (!union) {
      throw headings.failure(
          "the header has other columns than the first file's: it %s %s; set `union-by-name: true`, or pick those to read with `fields`"
              .formatted(verb, Failure.quote(name)));
    }
  }

  /** Returns the fields, once every file has been seen. */
  public List<Field> fields() {
    return table.fields(byName());
  }

  /** Returns the guess for each of the {@link #fields}. */
  public List<ColumnGuess> guesses() {
    return List.copyOf(byName().values());
  }

  private Map<String, ColumnGuess> byName() {
    Map<String, ColumnGuess> all = new LinkedHashMap<>(named);
    unnamed.forEach(
        (column, guess) -> {
          if (guess.hasValues()
              && all.computeIfAbsent(Headings.unnamed(column), absent -> guess) != guess) {
            throw new Failure(
                "column %s has values but no name, and another is called %s; name it, or pick columns with `fields`"
                    .formatted(column + 1, Headings.unnamed(column)));
          }
        });
    return all;
  }

  /**
   * Checks that each field that the user picked is in at least one file, of this run or an earlier
   * one.
   *
   * @param columns for each file, its column for each field
   */
  public static void checkFound(List<String> fields, List<int[]> columns, List<Field> earlier) {
    for (int field = 0; field < fields.size() && !columns.isEmpty(); field++) {
      int index = field;
      if (columns.stream().allMatch(file -> file[index] == Headings.ABSENT)
          && earlier.stream().noneMatch(each -> each.name().equals(fields.get(index)))) {
        throw new Failure("no file has a column " + Failure.quote(fields.get(field)));
      }
    }
  }
}
