package dev.millrace.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.metrics.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SameRowsIT {
  private static final String ORDERS =
      "orders: {type: csv-input, send: copy, with: {file: orders.csv, fields: "
          + Orders.FIELDS
          + "}}\n";
  private static final String CUSTOMERS =
      "customers: {type: csv-input, with: {file: customers.csv}}\n";

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Orders.write(folder, 1500);
  }

  /** Writes each of some outputs to a file. */
  private Report agree(String transforms, String... outputs) throws IOException {
    String writers =
        Stream.of(outputs)
            .map(
                "write %1$s: {type: csv-output, from: %1$s, with: {file: \"${OUT}/%1$s.csv\"}}\n"
                    ::formatted)
            .collect(joining());
    return new Both(folder).pipeline(transforms + "\n" + writers).agree();
  }

  private static int tasksOf(String transform, Report report) {
    return report.transform(transform).copies().size();
  }

  @Test
  void rowsAreNumberedWithoutGapsAndDealtInTurns() throws IOException {
    Report report =
        agree(
            ORDERS
                + """
                some: {type: filter, from: orders, send: {rejected: copy}, with: {where: quantity > 2}}
                also: {type: dummy, from: some.rejected}
                numbered: {type: sequence, from: some, with: {field: n}}
                a: {type: dummy, from: numbered}
                b: {type: sequence, from: numbered, with: {field: m}}
                c: {type: dummy, from: numbered}
                """,
            "a",
            "b",
            "c",
            "also",
            "some.rejected");

    assertThat(tasksOf("numbered", report)).isGreaterThan(1);
  }

  @Test
  void guessedTypesAreWidenedAndOrderedAsTheyAreLocally() throws IOException {
    String rows =
        IntStream.range(0, 6000)
            .mapToObj(n -> n % 700 + ".0,+" + n * 7919 % 6000 + ",\n")
            .collect(joining());
    Files.writeString(folder.resolve("rates.csv"), "\ufeffid,rate,none\n" + rows + "End\n");

    Report report =
        agree(
            """
            rates: {type: csv-input, send: copy, with: {file: rates.csv, skip-footer: 1, origin: {line: at}}}
            rows: {type: generate, with: {rows: 5000, fields: {none: 1}}}
            ids: {type: sequence, from: rows, send: copy, with: {field: id}}
            both: {type: join, from: {left: ids, right: rates}, with: {kind: full, keys: {id: id}, prefix: r_}}
            sorted: {type: sort, from: rates, with: {by: rate}}
            few: {type: select, from: rates, with: {fields: [id, none]}}
            all: {type: append, from: [few, ids]}
            """,
            "both",
            "sorted",
            "all");

    assertThat(tasksOf("both", report)).isGreaterThan(1);
    assertThat(tasksOf("sorted", report)).isGreaterThan(1);
  }

  @Test
  void aCopyDoesNotRunItsUpstreamTwice() throws IOException {
    new Both(folder)
        .pipeline(
            ORDERS
                + """
                drawn: {type: calculate, from: orders, send: copy, with: {fields: {lot: uuid()}}}
                numbered: {type: sequence, from: drawn, with: {field: n}}
                plain: {type: select, from: numbered, with: {drop: [n]}}
                a: {type: csv-output, from: drawn, with: {file: "${OUT}/a.csv"}}
                b: {type: csv-output, from: plain, with: {file: "${OUT}/b.csv"}}
                """)
        .onSpark();

    assertThat(folder.resolve("spark/a.csv")).hasSameBinaryContentAs(folder.resolve("spark/b.csv"));
  }

  @Test
  void everyTaskHasTheSameNow() throws IOException {
    agree(
        ORDERS
            + """
            timed: {type: calculate, from: orders, with: {fields: {at: now()}}}
            moments: {type: group, from: timed, with: {aggregates: {n: count(distinct at)}}}
            """,
        "moments");

    assertThat(folder.resolve("spark/moments.csv")).hasContent("n\n1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "group, with: {by: [customer_id], aggregates: {n: count(*), ids: string_agg(order_id)}}",
        "unique, with: {by: [product, day]}",
        "window, partition-by: [], with: {by: [product], fields: {n: row_number()}}",
        "sort, with: {by: [{field: product, descending: true}, note]}",
        "sort, with: {by: [status]}",
        "repeat, with: {times: quantity}"
      })
  void aTransformGivesItsRowsInTheSameOrderFromSeveralTasks(String transform) throws IOException {
    Report report =
        agree(
            ORDERS
                + "it: {from: orders, type: "
                + transform
                + "}\nn: {type: sequence, from: it, with: {field: place}}",
            "n");

    assertThat(tasksOf("it", report)).isGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({"inner, 1500", "full, 1500", "left, 110", "right, 110"})
  void aJoinIsShuffledOrBroadcast(String kind, int below) throws IOException {
    Report report =
        agree(
            ORDERS
                + CUSTOMERS
                + """
                some: {type: filter, from: customers, with: {where: customer_id < %s}}
                twice: {type: repeat, from: some, with: {times: 2, number: copy}}
                it: {type: join, from: {left: orders, right: twice}, with: {kind: %s, keys: {customer_id: customer_id}}}
                """
                    .formatted(below, kind),
            "it");

    assertThat(tasksOf("it", report)).isGreaterThan(1);
  }

  @Test
  void rowsCanPartAndMeetAgain() throws IOException {
    agree(
        ORDERS
            + """
            totals: {type: group, from: orders, with: {by: [product], aggregates: {all: sum(quantity)}}}
            both: {type: lookup, from: {main: orders, lookup: totals}, with: {keys: {product: product}, fields: [all]}}
            turned: {type: select, from: orders, with: {fields: [note, price, quantity, product, status, day, customer_id, order_id]}}
            after: {type: append, from: [orders, turned]}
            mixed: {type: sort, from: [turned, orders], with: {by: [order_id]}}
            early: {type: sort, from: orders, with: {by: [day]}}
            late: {type: sort, from: turned, with: {by: [day]}}
            merged: {type: sorted-merge, from: [early, late]}
            """
                .replace("with: {fields: [note", "send: copy, with: {fields: [note"),
        "both",
        "after",
        "mixed",
        "merged");
  }

  @Test
  void failedRowsGoToTheErrorsWithTheirLines() throws IOException {
    Files.writeString(
        folder.resolve("orders.csv"),
        Files.readString(folder.resolve("orders.csv")).replace("03-07", "02-30"));

    Report report =
        agree(
            ORDERS
                + """
                each: {type: calculate, from: orders, with: {fields: {each: price / quantity}}}
                sums: {type: group, from: each, with: {by: [product], aggregates: {s: sum(price / (quantity - 1))}}}
                """,
            "orders.errors",
            "each.errors",
            "sums",
            "sums.errors");

    assertThat(report.transforms().subList(0, 3)).allMatch(transform -> transform.errors() > 0);
  }

  @Test
  void aLimitReadsNoFurtherThanItMust() throws IOException {
    agree(
        """
        endless: {type: generate, with: {rows: 1000000000000000}}
        n: {type: sequence, from: endless, with: {field: n}}
        risky: {type: calculate, from: n, with: {fields: {x: 1 / (n - 500)}}}
        few: {type: limit, from: risky, with: {rows: 20}}
        """,
        "few");

    assertThat(folder.resolve("spark/few.csv")).content().hasLineCount(21);
  }

  @Test
  void aLimitAlsoStopsWhatRunsInOneCopy() throws IOException {
    agree(
        """
        endless: {type: generate, with: {rows: 1000000000000000}}
        n: {type: javascript, from: endless, with: {state: true, fields: {n: integer}, script: "n = state.n = (state.n ?? 0) + 1"}}
        few: {type: limit, from: n, with: {rows: 3}}
        """,
        "few");

    assertThat(folder.resolve("spark/few.csv")).hasContent("n\n1\n2\n3");
  }

  @Test
  void twoInputsOfOneTransformEachGetTheirOwnTurns() throws IOException {
    agree(
        """
        rows: {type: generate, with: {rows: 1500}}
        n: {type: sequence, from: rows, with: {field: n}}
        both: {type: diff, from: {old: n, new: n}, with: {keys: [n]}}
        """,
        "both");

    assertThat(folder.resolve("spark/both.csv")).content().hasLineCount(1501);
  }

  @Test
  void aFewRowsThatBecomeManyAreSortedBySeveralTasks() throws IOException {
    Files.writeString(folder.resolve("one.csv"), "a\n1\n");
    Report report =
        new Both(folder)
            .pipeline(
                """
                one: {type: csv-input, with: {file: one.csv}}
                many: {type: repeat, from: one, with: {times: 9000, number: n}}
                sort: {type: sort, from: many, with: {by: [{field: n, descending: true}]}}
                write: {type: csv-output, from: sort, with: {file: "${OUT}/all.csv"}}
                """)
            .agree();

    assertThat(report.transform("sort").copies()).hasSizeGreaterThan(1);
  }

  @Test
  void noRowsStillGiveTheirFilesAndTheirCount() throws IOException {
    agree(
        ORDERS
            + """
            none: {type: filter, from: orders, send: copy, with: {where: quantity > 99}}
            count: {type: group, from: none, with: {aggregates: {n: count(*)}}}
            sorted: {type: sort, from: none, with: {by: [day]}}
            joined: {type: join, from: {left: none, right: orders}, with: {kind: right, prefix: r_, keys: {day: day}}}
            """,
        "count",
        "sorted",
        "joined");

    assertThat(folder.resolve("spark/count.csv")).hasContent("n\n0");
  }

  @ParameterizedTest
  @CsvSource({"json, jsonl", "json, json", "parquet, parquet", "csv, csv.gz", "excel, xlsx"})
  void eachFormatIsWrittenAndRead(String format, String ending) throws IOException {
    new Both(folder)
        .pipeline(
            ORDERS
                + """
                one: {type: %1$s-output, from: orders, with: {file: "${OUT}/all.%2$s"}}
                many: {type: %1$s-output, from: orders, with: {file: "${OUT}/new/{day}.%2$s", split-by: day}}
                """
                    .formatted(format, ending))
        .agree();

    Report report =
        agree(
            """
            one: {type: %1$s-input, with: {file: local/all.%2$s}}
            many: {type: %1$s-input, with: {file: "local/new/*.%2$s"}}
            """
                .formatted(format, ending),
            "one",
            "many");

    assertThat(report.transform("many").written()).isEqualTo(1500);
    assertThat(tasksOf("many", report)).isGreaterThan(1);
  }

  @Test
  void aTableIsReadOnceAndThenSpread() throws IOException {
    new Both(folder)
        .pipeline(
            ORDERS
                + "load: {type: table-output, from: orders, with: {url: shop.db, table: orders, create: true}}")
        .on("local");
    Files.writeString(folder.resolve("connections.yaml"), "shop: {url: shop.db}");

    Report report =
        agree(
            """
            read: {type: table-input, with: {connection: shop, sql: "select * from orders where status <> :OUT order by order_id"}}
            more: {type: calculate, from: read, with: {fields: {next: order_id + 1}}}
            found: {type: table-lookup, from: more, with: {connection: shop, table: orders, keys: {next: order_id}, fields: [{field: day, as: then}]}}
            """,
            "found");

    assertThat(tasksOf("more", report)).isGreaterThan(1);
  }

  @Test
  void aPartAndAScriptRunInTheExecutors() throws IOException {
    Files.writeString(
        folder.resolve("part.yaml"),
        """
        transforms:
          in: {type: rows-input}
          shout: {type: java, from: in, with: {fields: {loud: {type: text, expression: status.toUpperCase()}}}}
          out: {type: rows-output, from: shout}
        """);

    Report report =
        agree(ORDERS + "part: {type: pipeline, from: orders, with: {file: part.yaml}}", "part");

    assertThat(tasksOf("part/shout", report)).isGreaterThan(1);
  }

  @Test
  void manyRowsReachStandardOutputInOrder() throws IOException {
    Report report = agree(ORDERS + "print: {type: csv-output, from: orders, with: {file: \"-\"}}");

    assertThat(report.transform("print").read()).isEqualTo(1500);
  }

  @Test
  void appendingKeepsTheOldRowsAndWhoMayReadThem() throws IOException {
    Both both =
        new Both(folder)
            .pipeline(
                ORDERS
                    + "add: {type: csv-output, from: orders, with: {file: \"${OUT}/all.csv\", append: true}}");
    both.agree();
    Path file = folder.resolve("spark/all.csv");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

    both.agree();

    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }
}
