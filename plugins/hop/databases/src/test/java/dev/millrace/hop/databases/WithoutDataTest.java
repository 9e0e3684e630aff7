package dev.millrace.hop.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.settings.Argument;
import dev.millrace.engine.Options;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.fixtures.Product;
import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WithoutDataTest extends DatabaseTrial {
  private static final String PEOPLE =
      "create table people (id integer, name varchar(9), born date, pay decimal(6, 2))";
  private static final String ROWS =
      "insert into people values (1, 'Ann', '2001-02-03', 1.50), (2, '', null, null)";
  private static final String COPY =
      "create table twin (id integer, name varchar(9), born date, pay varchar(9))";
  private static final String DB2 = "\"hostname\": \"127.0.0.1\", \"databaseName\": \"x\"";

  /** Returns a trial whose tables are not there yet. */
  private HopTrial empty(Product product) throws IOException {
    HopTrial trial = open(product);
    Path connection = folder.resolve("metadata/rdbms/db.json");
    Files.writeString(
        connection,
        Files.readString(connection)
            .replace(
                "\"manualUrl\"",
                "\"attributes\": {\"SUPPORTS_BOOLEAN_DATA_TYPE\": \"Y\"}, \"manualUrl\""));
    return trial;
  }

  private static String convert(HopTrial trial) {
    return HopTrial.engine()
        .convert(trial.save("trial.hpl"), trial.options().lookOnlyAt(server -> false), Map.of())
        .yaml();
  }

  /** Converts, makes the tables, and returns what a query finds after each file has run. */
  private List<String> outcome(HopTrial trial, String query) {
    Path converted = trial.write("converted.yaml", convert(trial));
    database.execute(PEOPLE, ROWS, COPY);
    trial.run();
    List<String> original = database.query(query);
    database.execute("delete from twin");
    Options options =
        new Options()
            .parameter("DB_PASSWORD", new Argument(database.password(), folder).asInherited());

    assertThat(HopTrial.engine().plan(converted, options).run().failure()).isEmpty();

    assertThat(database.query(query)).isEqualTo(original);
    return original;
  }

  @ParameterizedTest
  @EnumSource
  void aQueryThatGoesStraightToTablesNeedsNoColumns(Product product) throws IOException {
    HopTrial trial =
        empty(product)
            .add("in", "TableInput", "connection=db sql='select * from people'")
            .then("pass", "Dummy", "")
            .then("out", "TableOutput", "connection=db table=twin");

    assertThat(outcome(trial, "select coalesce(name, '-'), born, pay from twin order by id"))
        .hasSize(2)
        .satisfies(rows -> assertThat(rows.get(0)).contains("Ann", "2001-02-03").endsWith("1.5"))
        .satisfies(rows -> assertThat(rows.get(1)).startsWith("-"));
  }

  @ParameterizedTest
  @EnumSource
  void anUpsertFindsItsFieldsInAnyCase(Product product) throws IOException {
    HopTrial trial =
        empty(product)
            .add("in", "TableInput", "connection=db sql='select id, born from people'")
            .then(
                "out",
                "InsertUpdate",
                "connection=db lookup{table=twin key{name=ID field=id condition='='} value{name=id rename=ID} value{name=born rename=Born update=Y}}");

    assertThat(outcome(trial, "select born from twin where id = 1")).containsExactly("2001-02-03");
  }

  @ParameterizedTest
  @EnumSource
  void theFieldsThatAQueryListsAreKnownToAllAfterIt(Product product) throws IOException {
    HopTrial trial =
        empty(product)
            .add(
                "in",
                "TableInput",
                "connection=db sql='select * from people' specify_fields=Y fields{field{name=ID type=Integer} field{name=pay type=String format=0.000} field{name=born type=Date}}")
            .then("out", "TableOutput", "connection=db table=twin")
            .then("sort", "SortRows", "fields{field{name=pay ascending=Y}}");

    assertThat(outcome(trial, "select pay from twin where id = 1")).containsExactly("1.500");
  }

  @ParameterizedTest
  @EnumSource
  void aBulkLoadNeedsNeitherTheQuerysColumnsNorTheTables(Product product) throws IOException {
    HopTrial trial =
        empty(product)
            .add("in", "TableInput", "connection=db sql='select * from people'")
            .then(
                "out",
                "PGBulkLoader",
                "connection=db table=twin mapping{stream_name=id field_name=ID} mapping{stream_name=born field_name=born}");

    assertThat(outcome(trial, "select born from twin where id = 1")).containsExactly("2001-02-03");
  }

  /** Like {@link #outcome}, for the fields and rows that a transform gives. */
  private List<String> rowsWithout(HopTrial trial, String transform) {
    Path converted = trial.write("early.yaml", convert(trial));
    database.execute(PEOPLE, ROWS);
    Options options =
        new Options()
            .parameter("DB_PASSWORD", new Argument(database.password(), folder).asInherited());
    List<String> original = trial.rowsInAnyRun(transform);

    assertThat(HopTrial.lines(HopTrial.engine().preview(converted, options, transform, 10)))
        .isEqualTo(original);
    return original;
  }

  @ParameterizedTest
  @EnumSource
  void columnsArePickedRenamedAndConvertedUnseen(Product product) throws IOException {
    HopTrial trial =
        empty(product)
            .add("in", "TableInput", "connection=db sql='select * from people order by id'")
            .then(
                "pick",
                "SelectValues",
                """
                fields{field{name=ID length=5} field{name=born} field{name=pay} field{name=name}
                  field{name=born rename=day} field{name=id rename=n} remove{name=NAME}
                  meta{name=id type=String} meta{name=Born type=String}
                  meta{name=pay type=String conversion_mask=0.000 decimal_symbol=,}
                  meta{name=n rename=DAY type=Number}}""");

    assertThat(rowsWithout(trial, "pick"))
        .containsExactly(
            "id: text, born: text, pay: text, day: timestamp, DAY_1: number",
            "1|2001/02/03 00:00:00.000|1,500|2001-02-03T00:00:00|1.0",
            "2|~|~|~|2.0");
  }

  @ParameterizedTest
  @EnumSource
  void aFieldThatIsAddedUnseenGivesWayToAColumnOfItsName(Product product) throws IOException {
    HopTrial trial =
        empty(product)
            .add("in", "TableInput", "connection=db sql='select id from people where id = 1'")
            .then("now", "SystemInfo", "fields{field{name=day type='today start'}}")
            .then("text", "SelectValues", "fields{meta{name=day type=String}}")
            .then("add", "Constant", "fields{field{name=ID type=String nullif=x}}")
            .then("drop", "SelectValues", "fields{remove{name=day}}");

    assertThat(rowsWithout(trial, "drop")).containsExactly("id: integer, ID_1: text", "1|x");
  }

  @Test
  void aConversionThatGoesByAnEarlierFormatNeedsTheColumns() {
    HopTrial trial =
        connected("POSTGRESQL", "\"hostname\": \"127.0.0.1\", \"databaseName\": \"shop\"")
            .add("in", "TableInput", "connection=db sql='select * from people'")
            .then("mask", "SelectValues", "fields{meta{name=pay conversion_mask=0.00}}")
            .then("text", "SelectValues", "fields{meta{name=pay type=String}}");

    assertThatThrownBy(() -> convert(trial)).hasMessageContainingAll("text: ", "--connect");
  }

  @Test
  void aNumberOfRowsNeedsNoValueUntilTheRun() {
    HopTrial trial =
        new HopTrial(folder)
            .add("in", "RowGenerator", "limit=${PAGES} fields{field{name=n type=Integer nullif=1}}")
            .then("page", "Sequence", "valuename=page max_value=${PAGES}")
            .then("sort", "SortRows", "fields{field{name=n}}");
    Path converted = trial.write("converted.yaml", convert(trial));

    assertThat(
            HopTrial.lines(
                HopTrial.engine()
                    .preview(converted, new Options().parameter("PAGES", "2"), "sort", 10)))
        .containsExactly("n: integer, page: integer", "1|1", "1|2");
  }

  @Test
  void aResolverOfTheProjectIsRefusedWhereverItIsUsed() {
    HopTrial trial =
        connected("DB2", DB2)
            .given("KEY", "#{vault:shop:key}")
            .grid("in", "key: String", "a")
            .then("set", "SetValueConstant", "usevar=Y fields{field{name=key value=${KEY}}}");
    assertThat(trial.rowsInAnyRun("set")).contains("#{vault:shop:key}");

    trial.write("metadata/variable-resolver/vault.json", "{}");

    assertThat(trial.refusal()).contains("the variable resolver \"vault\" is not supported");
  }

  @Test
  void whatNeedsAQuerysFieldsNamesItsConnection() {
    HopTrial trial =
        connected("POSTGRESQL", "\"hostname\": \"127.0.0.1\", \"databaseName\": \"shop\"")
            .add("in", "TableInput", "connection=db sql='select * from people'")
            .then("sort", "SortRows", "fields{field{name=name ascending=Y}}");

    assertThatThrownBy(() -> convert(trial))
        .hasMessageContainingAll(
            "sort: converting needs the fields of \"in\", from the connection \"db\"",
            "jdbc:postgresql://127.0.0.1/shop",
            "--connect");
  }

  @Test
  void theTypeOfAColumnIsNotGuessedForADate() {
    HopTrial trial =
        open(Product.SQLITE, PEOPLE)
            .grid("in", "day: Date yyyy-MM-dd", "2001-02-03")
            .then(
                "out",
                "Delete",
                "connection=db lookup{table=twin key{name=day field=born condition='<'}}");

    assertThatThrownBy(() -> convert(trial))
        .hasMessageContainingAll("the columns of the table twin", "supply that");
  }

  @Test
  void aConversionNeedsNoDriver() {
    HopTrial trial =
        connected("DB2", DB2)
            .grid("in", "id: Integer", "1")
            .then(
                "count",
                "ExecSql",
                "connection=db execute_each_row=Y sql='delete from t' delete_field=n")
            .then("sort", "SortRows", "fields{field{name=n ascending=Y}}");

    assertThat(convert(trial)).contains("jdbc:db2://127.0.0.1/x", "type: sort");
  }

  private Path workflowAround(HopTrial trial) {
    trial.add("in", "TableInput", "connection=db sql='select 1'").save("child.hpl");
    return trial.write(
        "main.hwf",
        HopTrial.xml(
            "workflow{actions{action{name=Start type=SPECIAL} action{name=run type=PIPELINE filename=${PROJECT_HOME}/child.hpl}} hops{hop{from=Start to=run enabled=Y unconditional=Y}}}"));
  }

  @Test
  void aWorkflowDoesNotStartWithoutADriverThatOneOfItsPipelinesNeeds() {
    HopTrial trial = connected("DB2", DB2);
    Path workflow = workflowAround(trial);

    assertThatThrownBy(() -> HopTrial.engine().open(workflow, trial.options()))
        .hasMessageContainingAll("child.hpl", "the connection \"db\"", "jdbc:db2", "driver's jar");
  }

  @Test
  void norDoesANativeOne() {
    Path workflow =
        new HopTrial(folder)
            .write(
                "main.yaml",
                """
                actions:
                  first: {type: sql, with: {url: a.db, create: true, sql: create table t (n int)}}
                  second: {type: sql, with: {url: "jdbc:db2://127.0.0.1/x", sql: select 1}}
                """);

    assertThatThrownBy(() -> HopTrial.engine().open(workflow, new Options()))
        .hasMessageContainingAll("second", "driver's jar");
  }

  @Test
  void aReportNamesTheDefinitionThatIsMissing() throws IOException {
    HopTrial trial = connected("DB2", DB2);
    Path workflow = workflowAround(trial);
    Files.delete(folder.resolve("metadata/rdbms/db.json"));

    assertThat(HopTrial.engine().precheck(workflow, trial.options()))
        .map(Problem::message)
        .containsExactly(
            "in: the connection \"db\" is not defined; it needs metadata/rdbms/db.json in the file's project, or -p HOP_METADATA_FOLDER=FOLDER");
  }
}
