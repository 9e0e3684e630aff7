package dev.millrace.libraries.databases;

import dev.millrace.api.file.Staging;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteJDBCLoader;

/** The driver's native library. Left to itself, the driver never clears a killed process's copy. */
final class SqliteLibrary {
  private static final String FOLDER = "org.sqlite.tmpdir";

  /** Each engine has its own copy of this class, but all share the property, and a literal. */
  private static final Object LOCK = "dev.millrace.libraries.databases.SqliteLibrary.LOCK";

  private static boolean tried;

  private SqliteLibrary() {}

  /** Has it unpacked into a hidden folder, which goes as soon as it is loaded. */
  static void load() {
    synchronized (LOCK) {
      if (!tried) {
        tried = true;
        loadStaged();
      }
    }
  }

  private static void loadStaged() {
    String chosen = System.getProperty(FOLDER);
    String folder = System.getProperty(FOLDER, System.getProperty("java.io.tmpdir"));
    try (Staging staging = Staging.in(Path.of(folder))) {
      System.setProperty(FOLDER, Files.createDirectory(staging.path()).toString());
      SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      // Connecting tries again, and reports it. On Windows, a later run deletes the folder.
      LoggerFactory.getLogger(SqliteLibrary.class).debug("cannot stage SQLite's library", e);
    } finally {
      if (chosen == null) {
        System.clearProperty(FOLDER);
      } else {
        System.setProperty(FOLDER, chosen);
      }
    }
  }
}
