package dev.millrace.hop.input;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.stream.Stream;

/** A field that tells where a row came from. It is left out if it has no name. */
public record DetailField(String name, FileDetail detail, int length) {
  /** Reads one that a flag such as {@code rownum} switches on, and {@code rownum_field} names. */
  public static DetailField read(Options options, String flag, FileDetail detail, int length) {
    String name = options.text(flag + "_field");
    return new DetailField(options.flag(flag) ? name : "", detail, length);
  }

  /** Reads those about the file, which Hop's inputs share. */
  public static List<DetailField> aboutTheFile(Options options) {
    return Stream.of(
            new DetailField("shortFile", FileDetail.NAME, 100),
            new DetailField("extension", FileDetail.EXTENSION, 100),
            new DetailField("path", FileDetail.FOLDER, 100),
            new DetailField("size", FileDetail.SIZE, 9),
            new DetailField("hidden", FileDetail.HIDDEN, -1),
            new DetailField("lastModificationTime", FileDetail.MODIFIED, -1),
            new DetailField("uriName", FileDetail.URI, 100),
            new DetailField("rootUriName", FileDetail.ROOT_URI, 100))
        .map(
            key ->
                new DetailField(
                    options.text(
                        key.name + "FieldName|additionalOutputFields/" + key.name + "FieldName"),
                    key.detail,
                    key.length))
        .toList();
  }

  /** Returns the field. An integer has a mask of its own in Hop, so its length does not pad it. */
  public HopField field() {
    return new HopField(
        name,
        detail.type(),
        detail.type() == HopType.INTEGER
            ? Format.NONE.withMask("####0;-####0").withSize(length, 0)
            : Format.NONE.withSize(length, -1));
  }
}
