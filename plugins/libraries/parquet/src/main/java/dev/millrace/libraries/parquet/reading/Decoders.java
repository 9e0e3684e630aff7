package dev.millrace.libraries.parquet.reading;

import static dev.millrace.libraries.parquet.reading.BytesDecoder.BINARY;
import static dev.millrace.libraries.parquet.reading.BytesDecoder.TEXT;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.parquet.Marks;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder for each of Parquet's types. */
final class Decoders {
  private static final int UUID_BYTES = 16;

  private Decoders() {}

  /**
   * Returns a leaf's decoder, or throws if it has none.
   *
   * @param wanted settles whether bytes are text or binary, and the type of a column of nulls
   */
  static Decoder of(DataFile file, SchemaNode leaf, @Nullable Type wanted) {
    ParquetFooter footer = file.footer();
    Calendars calendars = file.calendars();
    SchemaElement element = leaf.element();
    String annotation = annotation(element);
    var physical = element.getType();
    boolean bytes = physical == BYTE_ARRAY || physical == FIXED_LEN_BYTE_ARRAY;
    boolean whole = physical == INT32 || physical == INT64;
    Decoder decoder =
        switch (annotation) {
          case "" -> bytes && wanted == Type.TEXT ? TEXT : plain(element, calendars);
          case "STRING", "UTF8", "ENUM", "JSON" ->
              !bytes ? null : wanted == Type.BINARY ? BINARY : TEXT;
          case "BSON", "GEOMETRY", "GEOGRAPHY" -> bytes ? BINARY : null;
          case "UUID" -> bytes && element.getType_length() == UUID_BYTES ? new Uuids() : null;
          case "FLOAT16" ->
              physical == FIXED_LEN_BYTE_ARRAY && element.getType_length() == Short.BYTES
                  ? new NumberDecoder(Short.BYTES)
                  : null;
          case "INTEGER" ->
              !whole
                  ? null
                  : element.getLogicalType().getINTEGER().isIsSigned()
                      ? plain(element, calendars)
                      : unsigned(element);
          case "INT_8", "INT_16", "INT_32", "INT_64" -> whole ? plain(element, calendars) : null;
          case "UINT_8", "UINT_16", "UINT_32", "UINT_64" -> whole ? unsigned(element) : null;
          case "DECIMAL" ->
              whole || bytes
                  ? DecimalDecoder.decoder(element, footer.notes().get(Marks.scaleKey(leaf.path())))
                  : null;
          case "DATE" -> physical == INT32 ? TimeDecoder.date(calendars.usual()) : null;
          case "TIME", "TIME_MILLIS", "TIME_MICROS" ->
              whole ? TimeDecoder.timeOfDay(element) : null;
          case "TIMESTAMP", "TIMESTAMP_MILLIS", "TIMESTAMP_MICROS" ->
              physical == INT64 ? TimeDecoder.timestamp(element, calendars.usual()) : null;
          case "UNKNOWN" -> new Nulls(Objects.requireNonNullElse(wanted, Type.TEXT));
          default -> null;
        };
    if (decoder == null) {
      throw footer.unreadable(leaf, "is of type %s (stored as %s)".formatted(annotation, physical));
    }
    return decoder;
  }

  static boolean holdsOnlyNulls(SchemaNode column) {
    return column.isFlat() && annotation(column.element()).equals("UNKNOWN");
  }

  /** Returns the name of the logical type, or else of its older form, or else empty text. */
  static String annotation(SchemaElement element) {
    LogicalType logical = element.getLogicalType();
    if (logical != null) {
      return logical.getSetField().name();
    }
    return element.isSetConverted_type() ? element.getConverted_type().name() : "";
  }

  private static Decoder plain(SchemaElement element, Calendars calendars) {
    return switch (element.getType()) {
      case BOOLEAN -> new IntegerDecoder(Type.BOOLEAN, false);
      case INT32, INT64 -> new IntegerDecoder(Type.INTEGER, false);
      case INT96 -> TimeDecoder.int96(calendars);
      case FLOAT -> new NumberDecoder(Float.BYTES);
      case DOUBLE -> new NumberDecoder(Double.BYTES);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> BINARY;
    };
  }

  private static Decoder unsigned(SchemaElement element) {
    return element.getType() == INT32
        ? new IntegerDecoder(Type.INTEGER, true)
        : new UnsignedLongs();
  }

  /** Unsigned integers of 64 bits, which an integer cannot hold. */
  private static final class UnsignedLongs extends Decoder {
    UnsignedLongs() {
      super(Type.DECIMAL, new Field.Hints(null, 20, 0));
    }

    @Override
    @Nullable String add(StoredValues values, int row, Column.Builder into) {
      long value = values.numbers()[row];
      if (value >= 0) {
        ((DecimalColumn.Builder) into).add(value, 0);
      } else {
        into.addValue(new BigDecimal(Long.toUnsignedString(value)));
      }
      return null;
    }

    @Override
    @Nullable Column atOnce(StoredValues values) {
      return values.liesWithin(0, Long.MAX_VALUE)
          ? DecimalColumn.wrap(values.numbers(), 0, values.size(), values.nulls())
          : null;
    }
  }

  private static final class Uuids extends Decoder {
    Uuids() {
      super(Type.TEXT);
    }

    @Override
    @Nullable String add(StoredValues values, int row, Column.Builder into) {
      ByteBuffer value = values.buffer(row);
      into.addValue(new UUID(value.getLong(), value.getLong()).toString());
      return null;
    }
  }

  private static final class Nulls extends Decoder {
    Nulls(Type type) {
      super(type);
    }

    @Override
    String add(StoredValues values, int row, Column.Builder into) {
      return "there is a value in a column that is declared to hold only nulls";
    }
  }
}
