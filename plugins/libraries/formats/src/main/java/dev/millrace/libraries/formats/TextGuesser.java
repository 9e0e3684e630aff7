package dev.millrace.libraries.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.TypeGuesser;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Shows an input's own guesses the text that the input gives, in place of a pass of their own. */
public final class TextGuesser implements TypeGuesser {
  private final GuessedColumns columns;
  private final List<ColumnGuess> guesses;
  private final Style style;
  private final NullWords nulls;
  private final Map<Type, Parser> parsers = new EnumMap<>(Type.class);

  /** The one that a guess is being shown. */
  private int current;

  /** Takes columns that have been given the headings of every file, and no values. */
  public TextGuesser(GuessedColumns columns, ValueSettings values) {
    this.columns = columns;
    guesses = List.copyOf(columns.named().values());
    style = values.style();
    nulls = values.nullWords();
  }

  /** Returns the fields for the input to give. */
  public List<Field> untypedFields() {
    return columns.named().keySet().stream().map(name -> new Field(name, Type.TEXT)).toList();
  }

  @Override
  public int width() {
    return guesses.size();
  }

  @Override
  public Column add(int field, Column values, IntFunction<String> placeOfRow) {
    ColumnGuess guess = guesses.get(field);
    if (guess.isSettled()) {
      return values;
    }
    BytesColumn text = (BytesColumn) values;
    byte[] bytes = Arrays.copyOf(text.data(), text.data().length + Words.SLACK);
    Supplier<String> place = () -> placeOfRow.apply(current);
    for (current = 0; current < text.size() && !guess.isSettled(); current++) {
      if (!text.isNull(current)) {
        guess.addText(bytes, text.start(current), text.end(current), place);
      }
    }
    Type type = guess.typeSoFar();
    return type == null || type == Type.TEXT ? text : parsed(type, text, bytes);
  }

  /** No value fails, since the guess has found that each prints back. */
  private Column parsed(Type type, BytesColumn text, byte[] bytes) {
    Parser parser = parsers.computeIfAbsent(type, absent -> new Parser(type, style));
    Column.Builder values = Column.builder(type, text.size());
    for (int row = 0; row < text.size(); row++) {
      int start = text.start(row);
      int end = text.end(row);
      if (text.isNull(row) || start == end || nulls.include(bytes, start, end)) {
        values.addNull();
      } else if (!parser.addIfUsual(values, bytes, start, end)) {
        String bare = Spaces.strip(new String(bytes, start, end - start, UTF_8));
        values.addValue(bare.isEmpty() ? null : parser.parse(bare));
      }
    }
    return values.build();
  }

  @Override
  public List<Field> fields() {
    return columns.fields();
  }
}
