package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An incremental load by a PostgreSQL role that owns nothing. */
@Tag("slow")
class PositionRolesTest {
  private final String role = "millrace_" + UUID.randomUUID().toString().replace("-", "");

  @TempDir Path folder;

  private interface Trial {
    void run(IncrementalLoad load, String yaml) throws Exception;
  }

  private void asGuest(Trial trial) throws Exception {
    try (TestDatabase database = Product.POSTGRESQL.create(folder)) {
      database.execute(
          "create role " + role + " login password 'guest'",
          "revoke create on schema public from public",
          "alter default privileges grant select, insert, update, delete on tables to " + role,
          "create table src (id integer, c timestamp)",
          "create table dst (id integer, c timestamp)",
          "insert into src values (1, '2020-01-02 10:00')");
      IncrementalLoad load = new IncrementalLoad(folder, database);
      String guest = "url: '%s', user: %s, password: guest".formatted(database.url(), role);
      try {
        trial.run(
            load, load.yaml("table: src, incremental: c").replace(database.settings(), guest));
      } finally {
        database.execute("drop owned by " + role, "drop role " + role);
      }
    }
  }

  @Test
  void aUserWhoMayNotMakeTheTableOfPositionsIsGivenTheStatement() throws Exception {
    asGuest(
        (load, yaml) -> {
          String message = load.failure(yaml);
          assertThat(message).contains("cannot make the table", "millrace_positions");
          assertThat(load.ids()).isEmpty();

          assertThat(load.after(yaml, message.substring(message.indexOf("create table"))))
              .isEqualTo("1");
          assertThat(load.after(yaml)).isEqualTo("1");
        });
  }

  @Test
  void anotherUserIsNoticedAndANewPasswordIsNot() throws Exception {
    asGuest(
        (load, yaml) -> {
          load.after(yaml, "grant create on schema public to " + role);

          assertThat(
                  load.after(
                      yaml.replace("guest", "other"), "alter role " + role + " password 'other'"))
              .isEqualTo("1");
          assertThat(load.failure(load.yaml("table: src, incremental: c")))
              .contains("user had another value");
        });
  }

  @Test
  void anotherRolesOpenWriteIsTakenToBeADayOld() throws Exception {
    asGuest(
        (load, yaml) -> {
          try (Connection other = load.database().connect();
              Statement slow = other.createStatement()) {
            other.setAutoCommit(false);
            slow.execute("insert into src values (2, '2020-01-01 11:00'), (3, '2020-01-01 09:00')");
            load.after(yaml, "grant create on schema public to " + role);
            other.commit();
          }

          assertThat(load.after(yaml)).isEqualTo("1 2");
        });
  }
}
