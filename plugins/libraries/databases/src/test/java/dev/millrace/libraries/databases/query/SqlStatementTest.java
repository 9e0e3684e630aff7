package dev.millrace.libraries.databases.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.settings.Code;
import dev.millrace.libraries.databases.Dialect;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlStatementTest {
  @Test
  void aNameBecomesABoundValueEachTimeItIsUsed() {
    SqlStatement statement = one(Dialect.Kind.OTHER, "SELECT :A, :id, :\"unit price\", :A;");

    assertThat(statement.text()).isEqualTo("SELECT ?, ?, ?, ?");
    assertThat(statement.verb()).isEqualTo("select");
    assertThat(statement.slots())
        .extracting(slot -> slot.name() + "=" + slot.value())
        .containsExactly("A=x", "id=null", "unit price=null", "A=x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          OTHER   | select ':A; it''s ?', ":A" /* :A; */ from t
          OTHER   | select 'a\\', ':A'
          SQLITE     | select [:A;], `:A`
          POSTGRESQL | select a::text, $$:A;$$, $x$ $$ :A $x$, a$b$c
          POSTGRESQL | select E'\\' :A;' /* /* :A */ ; */ from t
          POSTGRESQL | select a[1:N], a[low:high], a[:high]
          MARIADB    | select 'it\\'s :A', "\\":A", @a:=1
          """)
  void colonsAndSemicolonsThatAreSomethingElseStay(Dialect.Kind database, String sql) {
    assertThat(one(database, sql).text()).isEqualTo(sql);
  }

  @Test
  void eachDatabaseHasItsOwnLineComments() {
    assertThat(one(Dialect.Kind.SQLITE, "select 1 --:A;\n, 2").slots()).isEmpty();
    assertThat(one(Dialect.Kind.MARIADB, "select 1 # :A;\n, 2").slots()).isEmpty();
    assertThat(one(Dialect.Kind.MARIADB, "select 1--:N").slots()).hasSize(1);
  }

  @Test
  void aQuestionMarkIsAnOperatorOnPostgresqlAndAMistakeElsewhere() {
    assertThat(one(Dialect.Kind.POSTGRESQL, "select j ? :A, j ?| k").text())
        .isEqualTo("select j ?? ?, j ??| k");
    assertThatThrownBy(() -> one(Dialect.Kind.SQLITE, "select ?")).hasMessageContaining(":NAME");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create trigger t after insert on a begin select case when 1 then 2 end; select 2; end",
        "create procedure p() begin if 1 then select 1; end if; case when 1 then do 1; end case; end",
        "begin not atomic select 1; end",
        "create table event (begin date)",
        "create rule r as on insert to a do (select 1; select 2)"
      })
  void aBodyStaysWithItsStatement(String sql) {
    assertThat(parse(Dialect.Kind.OTHER, sql + ";; select 3; -- the end"))
        .extracting(SqlStatement::text)
        .containsExactly(sql, "select 3");
  }

  @Test
  void mistakesAreRefusedWithTheirPlace() {
    assertThatThrownBy(() -> one(Dialect.Kind.SQLITE, "select :idd"))
        .hasMessageContainingAll("\"idd\"", "did you mean \"id\"", "^");
    assertThatThrownBy(() -> one(Dialect.Kind.SQLITE, "select 'a"))
        .hasMessageContaining("never closed");
    assertThatThrownBy(() -> one(Dialect.Kind.SQLITE, "select 1 limit :A"))
        .hasMessageContaining("A counts rows, and \"x\" is not an integer");
    assertThatThrownBy(() -> one(Dialect.Kind.SQLITE, "-- nothing"))
        .hasMessageContaining("no statement");
  }

  private static SqlStatement one(Dialect.Kind database, String sql) {
    List<SqlStatement> statements = parse(database, sql);
    assertThat(statements).hasSize(1);
    return statements.get(0);
  }

  private static List<SqlStatement> parse(Dialect.Kind database, String sql) {
    Code code = new Code(sql, sql, Map.of("A", "x", "N", "5"));
    return SqlStatement.parse(code, database, Set.of("id", "unit price"));
  }
}
