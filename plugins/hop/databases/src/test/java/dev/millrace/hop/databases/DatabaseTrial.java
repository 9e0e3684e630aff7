package dev.millrace.hop.databases;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project whose connection {@code db} reaches a database of its own. */
abstract class DatabaseTrial {
  @TempDir Path folder;
  TestDatabase database;

  HopTrial open(Product product, String... statements) {
    database = product.create(folder).execute(statements);
    String user =
        System.getenv()
            .getOrDefault(product == Product.POSTGRESQL ? "PGUSER" : "MARIADB_USER", "millrace");
    return connected(
            "GENERIC",
            "\"manualUrl\": \"%s\", \"username\": \"%s\", \"password\": \"${DB_PASSWORD}\""
                .formatted(database.url(), user))
        .given("DB_PASSWORD", database.password());
  }

  HopTrial connected(String type, String keys) {
    HopTrial trial = new HopTrial(folder);
    trial.write("project-config.json", "{}");
    trial.write(
        "metadata/rdbms/db.json",
        "{\"name\": \"db\", \"rdbms\": {\"%s\": {%s}}}".formatted(type, keys));
    return trial;
  }

  HopTrial people(Product product) {
    return open(
        product,
        "create table people (id integer, name varchar(9), born date, pay decimal(6, 2))",
        "insert into people values (1, ' Ann ', '2001-02-03', 1.50), (2, 'Bo', null, null), (3, null, null, 3)");
  }

  @AfterEach
  void drop() {
    if (database != null) {
      database.close();
    }
  }
}
