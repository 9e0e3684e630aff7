package dev.millrace.hop.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.hop.fixtures.HopTrial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReadingTest extends DatabaseTrial {
  @ParameterizedTest
  @EnumSource
  void aQueryGivesHopsTypesAndNames(Product product) {
    HopTrial trial =
        people(product)
            .parameter("WHO", "Bo")
            .parameter("T", "people")
            .add(
                "in",
                "TableInput",
                "connection=db limit=1 variables_active=Y sql='select id, born, pay, id from ${T} where name <> ''${WHO}'' order by 1; -- :x ?'");
    assertThat(trial.rows("in"))
        .containsExactly(
            "id: integer, born: timestamp, pay: number, id_1: integer",
            "1|2001-02-03T00:00:00|1.5|1");
    assertThat(trial.convert()).contains("${T}", ":WHO");
  }

  @ParameterizedTest
  @EnumSource
  void aQueryTakesValuesFromAllRowsOrFromEach(Product product) {
    HopTrial trial =
        people(product)
            .grid("ids", "id: Integer", "3", "1")
            .then(
                "all",
                "TableInput",
                "connection=db lookup=ids sql='select id from people where id in (?, ?) order by id'")
            .then(
                "each",
                "TableInput",
                "connection=db execute_each_row=Y use_named_parameters=Y sql='select id from people where id <= {id} order by id desc'");
    assertThat(trial.rows("each")).containsExactly("id: integer", "1", "3", "2", "1");
  }

  @ParameterizedTest
  @EnumSource
  void aLookupConvertsKeysAndGivesDefaultsOnlyWithoutAMatch(Product product) {
    String values =
        "value{name=NAME rename=who default=nobody type=String trim_type=both} value{name=id type=String}";
    HopTrial trial =
        people(product)
            .grid("ids", "id: String", "1", "3", "4", "")
            .then(
                "equal",
                "DBLookup",
                "connection=db lookup{table=people key{name=id field=id condition==} "
                    + values
                    + "}")
            .then(
                "below",
                "DBLookup",
                "connection=db lookup{table=people orderby='id desc' eat_row_on_failure=Y key{name=id field=id condition=<} value{name=id rename=below type=Integer}}");
    assertThat(trial.rows("equal"))
        .containsExactly(
            "id: text, who: text, id_1: text", "1|Ann|1", "3|~|3", "4|nobody|~", "~|nobody|~");
    assertThat(trial.rows("below")).endsWith("3|~|3|2", "4|nobody|~|3").hasSize(3);
  }

  @Test
  void aLookupSendsMissesAndSeveralMatchesToItsErrorHop() {
    HopTrial trial =
        people(Product.SQLITE)
            .grid("ids", "n: Integer", "1", "2", "3")
            .then(
                "find",
                "DBLookup",
                "connection=db lookup{table=people fail_on_multiple=Y key{name=n field=id condition=<} value{name=id}}")
            .errors("find", "bad", "codes_valuename=code");
    assertThat(trial.rows("find")).containsExactly("n: integer, id: integer", "2|1");
    assertThat(trial.rows("bad"))
        .containsExactlyInAnyOrder("n: integer, code: text", "1|DBLOOKUPD001", "3|DBLOOKUPD001");
  }

  @ParameterizedTest
  @EnumSource
  void aJoinRepeatsRowsAndMayKeepThoseWithoutAMatch(Product product) {
    HopTrial trial =
        people(product)
            .grid("ids", "id: Integer, name: String", "1|Bo", "9|")
            .then(
                "join",
                "DBJoin",
                "connection=db outer_join=Y rowlimit=2 sql='select id from people where id >= ? and ? is not null order by id' parameter{field{name=id} field{name=name}}");
    assertThat(trial.rows("join"))
        .containsExactly("id: integer, name: text, id_1: integer", "1|Bo|1", "1|Bo|2", "9|~|~");
  }

  @Test
  void aColonStaysTheDatabases() {
    HopTrial trial =
        open(Product.POSTGRESQL)
            .parameter("n", "3")
            .add(
                "in",
                "TableInput",
                "connection=db sql='select ((array[7, 8, 9])[1 :n])::text as part from (select 2 as n) t'");
    assertThat(trial.rows("in")).containsExactly("part: text", "{7,8}");
  }

  @Test
  void aSequenceNumbersRowsInOrder() {
    HopTrial trial =
        open(Product.POSTGRESQL, "create sequence ids start 5")
            .grid("in", "a: String", "x", "y")
            .then("next", "sequence-database", "connection=db seqname=IDS valuename=n");
    assertThat(trial.rowsInAnyRun("next")).containsExactly("a: text, n: integer", "x|5", "y|6");
  }
}
