package dev.millrace.engine.lineage;

import dev.millrace.api.DataName;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.OutputNames;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.metrics.Dataset;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Data outside the run, under one name however a file spells it. */
public final class DataAddress {
  /** What it is. */
  public enum Kind {
    FILE,
    TABLE,
    SERVICE,
    /** Standard input or output, or the rows of whatever runs the file. */
    STREAM,
    /** Any table of one database. */
    DATABASE,
    /** Any file or table. */
    ANY
  }

  /** Whether two addresses mean the same data, or some of it. */
  enum Overlap {
    NONE,
    MAYBE,
    SURE
  }

  static final DataAddress ANY = named(Kind.ANY, "");
  static final DataAddress CALLER = named(Kind.STREAM, "the caller's rows");

  private static final Pattern SERVER = Pattern.compile("(?s)([^/]*//[^/]*)(.*)");
  private static final Pattern USUAL_PORT =
      Pattern.compile(
          "(?<=^|:)(postgresql:.*(?=:5432$)|mariadb:.*(?=:3306$)|sftp:.*(?=:22$)|https:.*(?=:443$)|http:.*(?=:80$)):\\d+$");

  private final Kind kind;
  private final NamePattern name;
  private final String database;

  private DataAddress(Kind kind, NamePattern name, String database) {
    this.kind = kind;
    this.name = name;
    this.database = database;
  }

  private static DataAddress named(Kind kind, String name) {
    return new DataAddress(kind, NamePattern.plain(name), "");
  }

  /** Returns that of a file or a glob. An archive counts as one file. */
  public static DataAddress of(Location files, boolean written) {
    Location whole = files.archive();
    if (whole.isStandardStream()) {
      return named(Kind.STREAM, written ? "standard output" : "standard input");
    } else if (whole.text().startsWith(Argument.UNKNOWN.text())) {
      return file(NamePattern.glob(whole.text(), 0));
    }
    String text;
    int literal = 0;
    if (whole.isAddress()) {
      text = plainAddress(whole.name());
    } else {
      Path path = whole.path().toAbsolutePath();
      Path there = path;
      while (there.getParent() != null && !Files.exists(there)) {
        there = there.getParent();
      }
      Path real = OwnOutputs.real(there);
      Path rest =
          there.equals(path)
              ? Path.of("")
              : path.subpath(there.getNameCount(), path.getNameCount());
      Path full = real.resolve(rest).normalize();
      text = full.toString().replace(File.separatorChar, '/');
      literal = full.startsWith(real) ? real.toString().length() : 0;
    }
    return file(whole.isGlob() ? NamePattern.glob(text, literal) : NamePattern.plain(text));
  }

  /** Returns that of the files which an output may write. */
  public static DataAddress of(OutputNames names) {
    Location base = names.base();
    DataAddress one = of(new Location(base.text(), base.base(), Location.Wildcards.LITERAL), true);
    return names.isOneFile() ? one : one.contents();
  }

  static DataAddress of(DataName data) {
    if (data.kind() == DataName.Kind.FILE) {
      return of(new Location(data.name(), Path.of(""), Location.Wildcards.LITERAL), true);
    }
    return data.database() == null
        ? named(Kind.SERVICE, data.name())
        : table(data.database(), data.name());
  }

  /** Returns that of something which a plan declares. A query may use its whole database. */
  public static DataAddress of(Dataset data) {
    return switch (data.kind()) {
      case FILE -> {
        DataAddress file =
            data.name().contains("/") || data.name().contains(File.separator)
                ? of(new Location(data.name(), Path.of("")), false)
                : named(Kind.STREAM, data.name());
        yield data.namesFolder() ? file.contents() : file;
      }
      case TABLE -> table(String.valueOf(data.database()), data.name());
      case QUERY -> database(String.valueOf(data.database()));
      case SERVICE -> named(Kind.SERVICE, data.name());
    };
  }

  static DataAddress database(String address) {
    return new DataAddress(Kind.DATABASE, NamePattern.plain(""), plainDatabase(address));
  }

  private static DataAddress table(String database, String table) {
    return new DataAddress(Kind.TABLE, NamePattern.plain(table), plainDatabase(database));
  }

  private static DataAddress file(NamePattern name) {
    return new DataAddress(Kind.FILE, name, "");
  }

  private static String plainDatabase(String address) {
    return new File(address).isAbsolute()
        ? of(new Location(address, Path.of(""), Location.Wildcards.LITERAL), false).name()
        : plainAddress(address.replace("jdbc:mysql:", "jdbc:mariadb:"));
  }

  private static String plainAddress(String address) {
    Matcher parts = SERVER.matcher(address);
    if (!parts.matches()) {
      return address;
    }
    String server = parts.group(1).toLowerCase(Locale.ROOT);
    return USUAL_PORT
            .matcher(server.replaceFirst("//localhost(?=:|$)", "//127.0.0.1"))
            .replaceFirst("$1")
        + parts.group(2).replaceAll("/(\\.?/)+", "/").replaceFirst("/$", "");
  }

  public Kind kind() {
    return kind;
  }

  /** Returns an absolute path or glob, an address with no login, or a table's name. */
  public String name() {
    return name.text();
  }

  /** Returns whether it is one file with a known name, which a reading of some files gets. */
  public boolean isOneOf(DataAddress files) {
    return isOne() && (files.overlap(this) != Overlap.NONE || files.holds(this));
  }

  /** Returns the address or the file of a table's database, or else empty text. */
  public String database() {
    return database;
  }

  /** Returns whether it is one file or table, whose name is known. */
  boolean isOne() {
    return name.isPlain();
  }

  /** Returns the files that it is or, for a table, any table of its database. */
  DataAddress widened() {
    return kind == Kind.TABLE ? database(database) : this;
  }

  boolean hasName() {
    return kind != Kind.ANY && kind != Kind.DATABASE;
  }

  Overlap overlap(DataAddress other) {
    if (!isStored() || !other.isStored()) {
      return Overlap.NONE;
    } else if (kind == Kind.ANY || other.kind == Kind.ANY) {
      return Overlap.MAYBE;
    } else if (kind == Kind.FILE || other.kind == Kind.FILE) {
      return kind == other.kind ? overlap(name, other.name) : Overlap.NONE;
    }
    Overlap server = overlap(NamePattern.plain(database), NamePattern.plain(other.database));
    Overlap table =
        kind == Kind.TABLE && other.kind == Kind.TABLE ? asTables(other) : Overlap.MAYBE;
    return Collections.min(List.of(server, table));
  }

  private static Overlap overlap(NamePattern one, NamePattern other) {
    return one.covers(other) || other.covers(one)
        ? Overlap.SURE
        : one.mayMeet(other) ? Overlap.MAYBE : Overlap.NONE;
  }

  private boolean isStored() {
    return kind != Kind.STREAM && kind != Kind.SERVICE;
  }

  /** A name with no schema is looked for along a path that only the server knows. */
  private Overlap asTables(DataAddress other) {
    String one = tableKey();
    String two = other.tableKey();
    if (one.equals(two) && name.isKnown()) {
      // A server can have both `Sales` and `sales`, though either finds the other if it has one.
      return !database.contains("://") || bareName().equals(other.bareName())
          ? Overlap.SURE
          : Overlap.MAYBE;
    } else if (one.contains(".") != two.contains(".")) {
      one = one.substring(one.indexOf('.') + 1);
      two = two.substring(two.indexOf('.') + 1);
    }
    return NamePattern.glob(one, 0).mayMeet(NamePattern.glob(two, 0))
        ? Overlap.MAYBE
        : Overlap.NONE;
  }

  private String bareName() {
    return name().substring(name().lastIndexOf('.') + 1);
  }

  /** Returns a table's name without quotes, capitals or its database's usual schema. */
  private String tableKey() {
    String key = name.text().replaceAll("[\"`]", "").toLowerCase(Locale.ROOT);
    String usual =
        database.contains("postgresql:")
            ? "public."
            : database.contains("mariadb:")
                ? database.substring(database.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT) + "."
                : "main.";
    return key.startsWith(usual) ? key.substring(usual.length()) : key;
  }

  /** Returns whether a user may mean it by some text. */
  boolean isCalled(String text, Path folder) {
    if (kind == Kind.TABLE) {
      return table(database, text).asTables(this) != Overlap.NONE;
    } else if (name().equals(text) || name().endsWith("/" + text)) {
      return true;
    }
    try {
      return kind == Kind.FILE
          && Stream.of(folder, Path.of(""))
              .anyMatch(base -> overlap(of(new Location(text, base), false)) != Overlap.NONE);
    } catch (Refusal noPath) {
      return false;
    }
  }

  /** Returns whether nothing of another is left when this is replaced or removed. */
  boolean covers(DataAddress other) {
    return kind == Kind.FILE
        ? (holds(other) || (other.kind == kind && name.covers(other.name)))
        : overlap(other) == Overlap.SURE;
  }

  /** Returns whether it is a folder with another in it. */
  boolean holds(DataAddress other) {
    return kind == Kind.FILE && other.kind == Kind.FILE && name.contents().covers(other.name);
  }

  DataAddress contents() {
    return file(name.contents());
  }

  /** Returns the file that it is or, for a table of a database in a file, that it is in. */
  DataAddress asFile() {
    return kind == Kind.TABLE && new File(database).isAbsolute()
        ? named(Kind.FILE, database)
        : this;
  }

  /** Returns what it is called once its {@linkplain #asFile file} has another name. */
  DataAddress inFile(DataAddress file) {
    return kind == Kind.TABLE ? new DataAddress(kind, name, file.name()) : file;
  }

  /** Returns its name in another folder. */
  DataAddress movedInto(DataAddress folder) {
    int slash = name().lastIndexOf('/');
    return slash < 0 ? folder.contents() : file(folder.name.with(name, slash));
  }

  /** Returns its name once a folder that holds it has another. */
  DataAddress movedWith(DataAddress folder, DataAddress renamed) {
    int depth = folder.name().split("/", -1).length;
    int slash = -1;
    for (int passed = 0; passed < depth && name().indexOf('/', slash + 1) >= 0; passed++) {
      slash = name().indexOf('/', slash + 1);
    }
    return file(renamed.name.with(name, slash));
  }
}
