package dev.millrace.soak;

import dev.millrace.fixtures.Product;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, or a file of some format in some place, that a random pipeline reads or writes. Its
 * settings use the parameters and connections of a {@link StoreSite}.
 *
 * @param ending the file's, with its compression
 */
record Store(String name, Place place, String ending) {
  private static final List<String> TEXT = List.of("csv", "jsonl", "json", "xml");
  private static final List<String> BINARY = List.of("parquet", "parquet", "xlsx");
  private static final List<String> PACKINGS = List.of("gz", "zst", "bz2", "xz", "zip");
  private static final List<Place> ONLY_READ = List.of(Place.DOWNLOAD, Place.SERVICE);

  enum Place {
    DISK(null),
    S3(null),
    SFTP(null),
    SQLITE(Product.SQLITE),
    POSTGRESQL(Product.POSTGRESQL),
    MARIADB(Product.MARIADB),
    DOWNLOAD(null),
    SERVICE(null);

    final @Nullable Product product;

    Place(@Nullable Product product) {
      this.product = product;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Draws one. A place whose server is not there gives way to one on disk. */
  static Store any(Dice dice, String name, boolean written) {
    List<Place> places =
        Stream.of(Place.values()).filter(each -> !written || !ONLY_READ.contains(each)).toList();
    Place place = dice.oneIn(2) ? Place.DISK : dice.pick(places);
    String ending =
        dice.oneIn(3)
            ? dice.pick(BINARY)
            : dice.pick(TEXT) + (dice.oneIn(2) ? "." + dice.pick(PACKINGS) : "");
    if (place.product != null) {
      return new Store(name, place.product.isThere() ? place : Place.SQLITE, "");
    }
    return new Store(
        name,
        place == Place.SFTP && !StoreSite.hasSftp() ? Place.DISK : place,
        place == Place.SERVICE ? "jsonl" : ending);
  }

  boolean isTable() {
    return place.product != null;
  }

  String fileName() {
    return name + "." + ending;
  }

  /** Returns its place, format and compression, to be counted. */
  List<String> traits() {
    return List.of((place + (isTable() ? "" : "." + ending)).split("\\.", -1));
  }

  String inputType() {
    return (place == Place.SERVICE ? "http" : format()) + "-input";
  }

  String outputType() {
    return format() + "-output";
  }

  private String format() {
    String format = ending.split("\\.", -1)[0];
    return isTable() ? "table" : format.replace("jsonl", "json").replace("xlsx", "excel");
  }

  /** A table that is read has each row's number in {@code n}. */
  String inputSettings() {
    if (isTable()) {
      return "connection: %s, sql: 'select id, k, t from %s order by n'".formatted(place, name);
    }
    return (place == Place.SERVICE ? "url: " : "file: ")
        + address(place)
        + (format().equals("xml") ? ", rows: /rows/row" : "")
        + (format().equals("parquet") ? "" : ", " + Row.TYPES);
  }

  String outputSettings(boolean appends) {
    return isTable()
        ? "connection: %s, table: %s, create: true, mode: %s"
            .formatted(place, name, appends ? "append" : "replace")
        : "file: " + address(place == Place.S3 || place == Place.SFTP ? place : Place.DISK);
  }

  private String address(Place where) {
    return "'${" + where.name() + "}/" + fileName() + "'";
  }
}
