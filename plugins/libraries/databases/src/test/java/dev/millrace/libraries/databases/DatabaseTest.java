package dev.millrace.libraries.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Secret;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  @TempDir Path folder;

  private Database database(String url) {
    return new Database(
        new Login(new Location(url, folder), null, new Secret("hunter2"), Map.of()), "url");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://host/shop?user=me&password=sword%2Bfish",
        "jdbc:postgresql://me:sword+fish@host/shop",
        "jdbc:mariadb://me:sword/fish@host/shop",
        "jdbc:sqlserver://host;user=me;Password={sword;fish};a=b",
        "jdbc:oracle:thin:me/swordfish@host:1521/shop"
      })
  void noPasswordIsInAMessageOrAStackTrace(String url) {
    Failure failure =
        database(url).failure(new SQLException("bad " + url, new IOException(url + " hunter2")));
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString())
        .contains("host", "IOException")
        .doesNotContain("hunter2", "fish", "me:sword");
  }

  @Test
  void anAddressThatNoDriverTakesSaysWhereToPutTheJar() {
    assertThatThrownBy(() -> database("jdbc:nothing:x").inspect(connection -> 0))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("drivers", "MILLRACE_DRIVERS");
  }

  @Test
  void anAddressWithoutJdbcIsNotTakenForAFile() {
    assertThatThrownBy(() -> database("postgresql://me:fish@host/shop"))
        .hasMessageContaining("starts with jdbc:")
        .hasMessageNotContaining("fish");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a b.db", "jdbc:sqlite:a b.db?cache_size=100", "jdbc:sqlite:file:a%20b.db"})
  void aSessionWorksWithoutARunAndStartsPathsAtTheBase(String url) throws Exception {
    Database database = database(url);
    assertThatThrownBy(() -> database.inspect(connection -> 0)).isInstanceOf(Absence.class);
    try (Session session = new Session(database)) {
      session.write(connection -> Sql.execute(connection, "create table t as select 'x'"));
      session.prepare();
      session.commit();
    }
    assertThat(folder.toFile().list()).containsExactly("a b.db");
    List<String> rows = database.inspect(connection -> Sql.texts(connection, "select * from t"));
    assertThat(rows).containsExactly("x");
  }
}
