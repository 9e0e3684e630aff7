package dev.millrace.transforms.tableoutput;

import dev.millrace.libraries.databases.Dialect;
import java.sql.Connection;
import java.sql.SQLException;

/** A way to send rows. Whichever is used, the table ends as if they were sent one by one. */
interface Loader {
  /**
   * Sends some rows of a chunk. After an exception the caller takes back whatever was done.
   *
   * @return how many of them an update or delete matched to nothing
   */
  int load(Connection connection, Chunk chunk, int from, int to) throws SQLException;

  /** Returns the fastest way for a table. */
  static Loader of(Connection connection, Dialect dialect, Mapping mapping) throws SQLException {
    boolean upserts = mapping.mode() == TableOutput.Mode.UPSERT;
    if (dialect.kind() == Dialect.Kind.POSTGRESQL) {
      PostgresTraits traits = PostgresTraits.of(connection, mapping);
      if (traits.plain() && !mapping.mode().matchesKeys()) {
        return new CopyLoader(mapping.target(), mapping);
      }
      if (traits.plain()) {
        Loader single =
            upserts ? Statements.postgresUpsert(dialect, mapping) : Statements.of(dialect, mapping);
        return traits.canStage() ? new StagedLoader(connection, mapping, traits, single) : single;
      }
    }
    if (dialect.kind() == Dialect.Kind.MARIADB
        && upserts
        && mapping.isComplete()
        && MariaTables.collidesOnKeysAlone(connection, mapping)) {
      return new MariaUpsert(dialect, mapping);
    }
    return Statements.of(dialect, mapping);
  }
}
