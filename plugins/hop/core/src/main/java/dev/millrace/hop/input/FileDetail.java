package dev.millrace.hop.input;

import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.value.HopType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Something about where a row came from, which Hop can add as a field. */
public enum FileDetail {
  GIVEN(HopType.STRING),
  PATH(HopType.STRING),
  /** The same as {@link #PATH}. */
  FILE(HopType.STRING),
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
  CHILDREN(HopType.INTEGER),
  SHEET(HopType.STRING),
  SHEET_ROW(HopType.INTEGER),
  /** The row's number in its file. */
  ROW(HopType.INTEGER),
  /** Its number among all. */
  ROW_NUMBER(HopType.INTEGER);

  private final HopType type;

  FileDetail(HopType type) {
    this.type = type;
  }

  /** Returns the type of its field. */
  public HopType type() {
    return type;
  }

  /**
   * Returns its value for a file, or null if it has none that all the rows share.
   *
   * @param withPassword whether a name keeps its password, so that a later transform can open it
   */
  public @Nullable Object of(FoundFile file, boolean withPassword) {
    String address = withPassword ? file.address() : file.withoutPassword();
    Storage.Entry found = file.entry();
    int slash = address.lastIndexOf('/');
    String name = address.substring(slash + 1);
    int dot = name.lastIndexOf('.');
    return switch (this) {
      case GIVEN -> Location.withoutSecrets(file.given());
      case PATH, FILE -> file.isOnDisk() ? address : FileScheme.toUri(address);
      case NAME -> name;
      case FOLDER -> slash < 0 ? null : folder(address.substring(0, Math.max(1, slash)), file);
      case TYPE -> file.isFolder() ? "folder" : "file";
      case EXISTS -> found != null;
      case HIDDEN -> file.isOnDisk() && name.startsWith(".");
      case READABLE -> file.isReadable();
      case WRITABLE ->
          file.isOnDisk() ? Files.isWritable(Path.of(address)) : !file.location().isInArchive();
      case MODIFIED ->
          found == null || found.modified() == null
              ? null
              : LocalDateTime.ofInstant(
                  found.modified().truncatedTo(ChronoUnit.MILLIS), ZoneOffset.UTC);
      case SIZE ->
          found == null || found.isFolder() || found.size() < 0 ? null : (Object) found.size();
      case EXTENSION -> dot > 0 && dot < name.length() - 1 ? name.substring(dot + 1) : null;
      case URI -> slash < 0 ? null : FileScheme.toUri(address);
      case ROOT_URI -> slash < 0 ? null : root(new Location(file.name(), Path.of("")));
      case CHILDREN, SHEET, SHEET_ROW, ROW, ROW_NUMBER -> null;
    };
  }

  private static String folder(String address, FoundFile file) {
    return file.isOnDisk() ? address : FileScheme.toUri(address.replaceFirst("!$", "!/"));
  }

  private static String root(Location file) {
    if (file.isInArchive()) {
      return FileScheme.toUri(file.archive().text() + "!/");
    }
    return file.isAddress() ? file.text().replaceFirst("(?s)(://[^/]*).*", "$1/") : "file:///";
  }
}
