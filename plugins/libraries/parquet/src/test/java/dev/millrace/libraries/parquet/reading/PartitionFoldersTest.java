package dev.millrace.libraries.parquet.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.file.Location;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionFoldersTest {
  @ParameterizedTest
  @CsvSource({
    "hdfs://main:8020/t/*/*.parquet, hdfs://main:8020/t/k=a%2541/x=1.parquet",
    "https://example.com/k%3Da%252541/a.parquet, https://example.com/k%3Da%252541/a.parquet",
    "t/*/a.parquet, env=test/t/k=a%2541/a.parquet",
    "j=1/../k=*/a.parquet, /jobs/env=test/j=1/../k=a%2541/a.parquet",
    "/k=a%2541/a.parquet, /k=a%2541/a.parquet"
  })
  void foldersAreFoundInAddressesAndInTheNamesThatAClusterGives(String setting, String file) {
    PartitionFolders folders =
        PartitionFolders.of(file, new Location(setting, Path.of("/jobs/env=test")));
    assertThat(folders.keys()).containsExactly("k");
    assertThat(folders.value("k")).isEqualTo("a%41");
  }
}
