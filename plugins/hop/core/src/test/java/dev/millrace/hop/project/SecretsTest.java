package dev.millrace.hop.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
  @TempDir Path folder;

  @Test
  void aConvertedFileHoldsNoValueThatMayBeAPassword() {
    HopTrial trial =
        new HopTrial(folder)
            .parameter("LOGIN", "me:${DB_PASSWORD}")
            .parameter("DB_PASSWORD", "hidden1")
            .parameter("USED", "${DEEPER}")
            .parameter("DEEPER", "hidden2")
            .parameter("DISGUISED", "Encrypted 2be98afc86aa7f2e4")
            .parameter("ADDRESS", "jdbc:postgresql://localhost/shop?password=hidden3")
            .parameter("DAY", "monday")
            .add("g", "RowGenerator", "limit=1");
    trial.write("project-config.json", "{}");
    trial.write(
        "metadata/rdbms/shop.json", "{\"rdbms\": {\"POSTGRESQL\": {\"password\": \"${USED}\"}}}");
    trial.write("metadata/rdbms/damaged.json", "{");

    assertThat(trial.convert())
        .contains("DAY: monday", "LOGIN: null")
        .doesNotContain("hidden", "2be98");
  }

  @Test
  void aFileWhoseTranslationDependsOnAPasswordRunsButIsNotConverted() {
    HopTrial trial =
        new HopTrial(folder)
            .parameter("SECRET", "2")
            .add("g", "RowGenerator", "limit=1 copies=${SECRET}");

    assertThat(trial.run().succeeded()).isTrue();
    assertThatThrownBy(trial::convert)
        .hasMessageContaining("the value of SECRET, which may be a password");
  }
}
