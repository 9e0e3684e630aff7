package dev.millrace.transforms.tableoutput;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a database, and runs a load into it. */
abstract class LoadTest {
  @TempDir Path folder;
  TestDatabase database;

  void open(Product product, String... statements) {
    database = product.create(folder).execute(statements);
  }

  @AfterEach
  void drop() {
    if (database != null) {
      database.close();
    }
  }

  String output(String name, String from, String settings) {
    return "%s: {type: table-output, from: %s, copies: 3, with: {%s, %s}}\n"
        .formatted(name, from, database.settings(), settings);
  }

  Trial trial(Rows rows) {
    return new Trial(folder).given("in", rows);
  }

  Outcome load(Rows rows, String settings) {
    return trial(rows).run(output("load", "in", settings));
  }

  static Rows items() {
    return Rows.of("id: integer, name: text");
  }

  static Rows items(int count) {
    Rows rows = items();
    IntStream.range(0, count).forEach(id -> rows.row(id, "n" + id));
    return rows;
  }
}
