package dev.millrace.hop.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SynchronizingTest extends DatabaseTrial {
  private static final String SYNCHRONIZE =
      "connection=db operation_order_field=op order_insert=new order_update=changed order_delete=deleted"
          + " lookup{table=people key{name=id field=id condition==}"
          + " value{name=id rename=id update=N} value{name=name rename=name update=Y}}";

  @ParameterizedTest
  @EnumSource
  void operationsActInTheOrderOfTheirRowsAndAllRowsPassOn(Product product) {
    people(product)
        .grid(
            "in",
            "id: Integer, name: String, op: String",
            "1|x|identical",
            "2|x|deleted",
            "2|two|new",
            "3|three|changed",
            "9|x|changed")
        .then("sorted", "SortRows", "fields{field{name=id ascending=Y}}")
        .then("t", "SynchronizeAfterMerge", SYNCHRONIZE)
        .then("last", "BlockingTransform", "")
        .then(
            "out",
            "TableOutput",
            "connection=db table=people specify_fields=Y fields{field{column_name=id stream_name=id}}")
        .run();
    assertThat(database.query("select id, name from people order by id"))
        .containsExactly("1| Ann ", "2|two", "3|three", "9|null");
  }

  @ParameterizedTest
  @EnumSource
  void withALookupARowThatIsNotThereGoesToTheErrorHop(Product product) {
    people(product)
        .grid(
            "in", "id: Integer, name: String, op: String", "8|x|changed", "7|y|new", "1|z|changed")
        .then("t", "SynchronizeAfterMerge", "perform_lookup=Y " + SYNCHRONIZE)
        .errors("t", "bad", "codes_valuename=code")
        .then(
            "out",
            "TableOutput",
            "connection=db table=people specify_fields=Y fields{field{column_name=id stream_name=id} field{column_name=name stream_name=code}}")
        .run();
    assertThat(database.query("select id, name from people where id not in (2, 3) order by id"))
        .containsExactly("1|z", "7|y", "8|SUYNC001");
  }

  @ParameterizedTest
  @EnumSource
  void eachCombinationGetsOneIdAndNullMatchesNull(Product product) {
    open(
            product,
            "create table junk (id integer, a varchar(5), b integer, hash bigint, seen timestamp null)",
            "create table facts (n integer, id integer)",
            "insert into junk values (4, 'x', 1, 4682, null)")
        .grid("in", "n: Integer, a: String, b: Integer", "1|y|", "2|x|1", "3|y|", "4||-1")
        .then(
            "t",
            "CombinationLookup",
            "connection=db table=junk replace=Y crc=Y crcfield=hash fields{key{name=a lookup=a} key{name=b lookup=b}"
                + " return{name=id creation_method=tablemax last_update_field=seen}}")
        .then("out", "TableOutput", "connection=db table=facts")
        .run();
    assertThat(database.query("select * from facts order by n"))
        .containsExactly("1|5", "2|4", "3|5", "4|6");
    assertThat(database.query("select id, a, b, hash from junk where seen is not null order by id"))
        .containsExactly("5|y|null|4712", "6|null|-1|961");
  }

  @ParameterizedTest
  @EnumSource
  void theDatabaseMayMakeTheIds(Product product) {
    String id =
        switch (product) {
          case SQLITE -> "integer primary key";
          case POSTGRESQL -> "serial";
          case MARIADB -> "int auto_increment primary key";
        };
    open(
            product,
            "create table junk (id " + id + ", a varchar(5))",
            "create table facts (a text, id integer)")
        .grid("in", "a: String", "x", "x", "y")
        .then(
            "t",
            "CombinationLookup",
            "connection=db table=junk fields{key{name=a lookup=a} return{name=id creation_method=autoinc}}")
        .then("out", "TableOutput", "connection=db table=facts")
        .run();
    assertThat(
            database.query(
                "select f.a from facts f join junk j on j.id = f.id and j.a = f.a order by 1"))
        .containsExactly("x", "x", "y");
    assertThat(database.query("select count(*) from junk")).containsExactly("2");
  }

  @ParameterizedTest
  @EnumSource
  void tablesAndColumnsAreLookedForByNamesThatStayText(Product product) {
    assertThat(
            people(product)
                .grid(
                    "in",
                    "t: String, c: String",
                    "people|NAME",
                    "people|age",
                    "x';--|id",
                    "no.people|id",
                    "|id")
                .then("a", "TableExists", "connection=db tablenamefield=t resultfieldname=table")
                .then(
                    "b",
                    "ColumnExists",
                    "connection=db istablenameInfield=Y tablenamefield=t columnnamefield=c resultfieldname=column")
                .rowsInAnyRun("b"))
        .endsWith(
            "people|NAME|true|true",
            "people|age|true|false",
            "x';--|id|false|false",
            "no.people|id|false|false",
            "~|id|false|false");
  }
}
