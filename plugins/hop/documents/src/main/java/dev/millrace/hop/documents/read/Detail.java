package dev.millrace.hop.documents.read;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopType;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Something about where a row came from, which Hop can add as a field. */
public enum Detail {
  PATH(HopType.STRING),
  NAME(HopType.STRING),
  FOLDER(HopType.STRING),
  TYPE(HopType.STRING),
  EXISTS(HopType.BOOLEAN),
  HIDDEN(HopType.BOOLEAN),
  READABLE(HopType.BOOLEAN),
  WRITABLE(HopType.BOOLEAN),
  MODIFIED(HopType.DATE),
  SIZE(HopType.INTEGER),
  EXTENSION(HopType.STRING),
  URI(HopType.STRING),
  ROOT_URI(HopType.STRING),
  SHEET(HopType.STRING),
  SHEET_ROW(HopType.INTEGER),
  ROW_NUMBER(HopType.INTEGER);

  private final HopType type;

  Detail(HopType type) {
    this.type = type;
  }

  /** Returns the type of its field. */
  public HopType type() {
    return type;
  }

  /** Returns its value for a file, or null if it is not about one. */
  @Nullable Object of(Path file) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.');
    try {
      return switch (this) {
        case PATH -> file.toString();
        case NAME -> name;
        case FOLDER -> String.valueOf(file.getParent());
        case TYPE -> Files.isDirectory(file) ? "folder" : "file";
        case EXISTS -> Files.exists(file);
        case HIDDEN -> name.startsWith(".");
        case READABLE -> Files.isReadable(file);
        case WRITABLE -> Files.isWritable(file);
        case MODIFIED -> Values.time(Files.getLastModifiedTime(file).toMillis());
        case SIZE -> Files.isDirectory(file) ? null : Long.valueOf(Files.size(file));
        case EXTENSION -> dot > 0 && dot < name.length() - 1 ? name.substring(dot + 1) : null;
        case URI ->
            "file://" + file.toString().replace("%", "%25").replace(" ", "%20").replace("#", "%23");
        case ROOT_URI -> "file:///";
        case SHEET, SHEET_ROW, ROW_NUMBER -> null;
      };
    } catch (IOException e) {
      throw new Failure(file + " is gone, or cannot be looked at", e);
    }
  }
}
