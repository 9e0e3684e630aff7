package dev.millrace.engine.cursor;

import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.Cursor;
import dev.millrace.api.incremental.CursorFilter;
import dev.millrace.api.incremental.CursorValues;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cursor whose settings have been checked against the fields. */
public final class FieldCursor implements Cursor {
  private static final Pattern AMOUNT =
      Pattern.compile("([0-9]{1,18}(?:\\.[0-9]{1,9})?) ?(ms|s|m|h|d|)");
  private static final Map<String, String> SECONDS_IN =
      Map.of("", "1", "ms", "0.001", "s", "1", "m", "60", "h", "3600", "d", "86400");
  private static final BigDecimal A_CENTURY = BigDecimal.valueOf(36_500L * 86_400);

  final Incremental settings;
  final List<Field> fields;
  final int index;
  final BigDecimal lookBack;
  final @Nullable Object start;
  final PositionKeeper keeper;
  private final List<String> primaryKey;

  /** See {@link Planning#cursor}. */
  public FieldCursor(
      Incremental settings, List<Field> fields, List<String> primaryKey, PositionKeeper keeper) {
    this.settings = settings;
    this.fields = List.copyOf(fields);
    this.primaryKey = List.copyOf(primaryKey);
    index = Field.indexIn(fields, settings.cursor());
    settings.keys().forEach(key -> Field.indexIn(fields, key));
    Type type = fields.get(index).type();
    if (type == Type.BOOLEAN) {
      throw new Refusal("incremental", "a boolean cannot be a cursor; take a time or a number");
    }
    lookBack = settings.lookBack() == null ? BigDecimal.ZERO : amount(settings.lookBack(), type);
    try {
      start = settings.start() == null ? null : CursorValues.parse(type, settings.start());
    } catch (IllegalArgumentException e) {
      throw new Refusal("start", "start is " + e.getMessage() + ", as the cursor is");
    }
    this.keeper = keeper;
  }

  @Override
  public Optional<Object> lowerBoundAfter(@Nullable Position position) {
    return new NewRowFilter(this, position, null).lowerBound();
  }

  private static BigDecimal amount(String text, Type type) {
    Matcher parts = AMOUNT.matcher(text);
    boolean ofNumbers = CursorScale.of(type) == CursorScale.NUMBERS;
    if (type == Type.BINARY) {
      throw new Refusal("look-back", "look-back is for times and numbers, and this is binary");
    } else if (!parts.matches() || (parts.group(2).isEmpty() != ofNumbers && !text.equals("0"))) {
      throw new Refusal(
          "look-back",
          "the cursor is %s, so look-back takes %s, not %s"
              .formatted(
                  type,
                  ofNumbers ? "a number, such as 1000" : "a duration, such as 30s, 10m, 2h or 3d",
                  Failure.quote(text)));
    }
    BigDecimal amount =
        new BigDecimal(parts.group(1)).multiply(new BigDecimal(SECONDS_IN.get(parts.group(2))));
    return ofNumbers ? amount : amount.min(A_CENTURY);
  }

  @Override
  public Field field() {
    return fields.get(index);
  }

  @Override
  public Incremental settings() {
    return settings;
  }

  @Override
  public CursorFilter open(Context context) throws Exception {
    return new NewRowFilter(this, keeper.last(context).orElse(null), context);
  }

  /**
   * Returns the fields by which a row is known again. One that has changed under the same cursor
   * value is worth taking again, except where that would double it.
   */
  List<String> identity() {
    Set<String> names = new LinkedHashSet<>(settings.keys());
    if (names.isEmpty() && (keeper.feedsAppend() || primaryKey.equals(List.of(field().name())))) {
      names.addAll(primaryKey);
    }
    if (names.isEmpty()) {
      fields.forEach(field -> names.add(field.name()));
    }
    names.add(field().name());
    return new ArrayList<>(names);
  }
}
