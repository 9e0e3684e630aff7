package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A driver that is not bundled works from a folder, through the real launcher. */
class DriversIT {
  private static final String COPY =
      """
      read: {type: table-input, with: {%1$s, table: visits}}
      name: {type: table-lookup, from: read, with: {%1$s, table: people, keys: {id: id}, fields: name}}
      load: {type: table-output, from: name, with: {%1$s, table: named}}
      """;

  @TempDir Path folder;

  @Test
  void aJarInTheInstallationsDriversFolderIsUsed() throws Exception {
    try (TestDatabase database = visits()) {
      Path home = copyOfTheInstallation();
      Files.copy(driver(database), home.resolve("drivers/mariadb.jar"));

      new Launch(folder)
          .command(home.resolve("bin/millrace").toString())
          .pipeline(COPY.formatted(database.settings()))
          .run("run", "p.yaml")
          .exits(0);

      assertThat(database.query("select * from named"))
          .containsExactly("1|2024-03-10 02:30:00|Zoë");
    }
  }

  @Test
  void aJarInANamedFolderIsUsedAndNoZoneShiftsItsTimes() throws Exception {
    try (TestDatabase database = visits()) {
      Path drivers = Files.createDirectory(folder.resolve("more"));
      Files.copy(driver(database), drivers.resolve("mariadb.jar"));

      new Launch(folder)
          .environment("MILLRACE_DRIVERS", drivers.toString())
          .environment("TZ", "America/New_York")
          .pipeline(COPY.formatted(database.settings()))
          .run("run", "p.yaml")
          .exits(0);

      assertThat(database.query("select * from named"))
          .containsExactly("1|2024-03-10 02:30:00|Zoë");
    }
  }

  @Test
  void aResultLargerThanTheHeapStreams() throws Exception {
    try (TestDatabase database = Product.MARIADB.create(folder)) {
      Files.copy(driver(database), folder.resolve("mariadb.jar"));
      String wide = "select repeat('x', 1000000) pad from seq_1_to_300";

      Launch.Result result =
          new Launch(folder)
              .environment("MILLRACE_DRIVERS", folder.toString())
              .environment("JAVA_OPTS", "-Xmx96m")
              .pipeline(
                  "read: {type: table-input, with: {%s, sql: \"%s\"}}"
                      .formatted(database.settings(), wide))
              .run("run", "p.yaml");

      assertThat(result.exits(0).err()).containsPattern("read +0 +300 ");
    }
  }

  @Test
  void withoutTheJarTheRefusalSaysWhereToPutIt() throws IOException {
    Launch.Result result =
        new Launch(folder)
            .environment("MILLRACE_DRIVERS", "")
            .pipeline("read: {type: table-input, with: {url: \"jdbc:unheard-of:shop\", table: t}}")
            .run("check", "p.yaml");

    assertThat(result.exits(2).err()).contains("driver", "drivers");
  }

  private TestDatabase visits() {
    return Product.MARIADB
        .create(folder)
        .execute(
            "create table visits (id int, seen datetime)",
            "create table people (id int, name text)",
            "create table named (id int, seen datetime, name text)",
            "insert into visits values (1, '2024-03-10 02:30:00')",
            "insert into people values (1, 'Zoë')");
  }

  private static Path driver(TestDatabase database) throws SQLException, URISyntaxException {
    Class<?> driver = DriverManager.getDriver(database.url()).getClass();
    return Path.of(driver.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private Path copyOfTheInstallation() throws IOException {
    Path home = folder.resolve("home");
    try (Stream<Path> files = Files.walk(Launch.HOME)) {
      for (Path file : files.toList()) {
        Path relative = Launch.HOME.relativize(file);
        if (!relative.startsWith("cache")) {
          Files.copy(file, home.resolve(relative), StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
    return home;
  }
}
