package dev.millrace.hop.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HopParquetTest {
  @TempDir Path folder;

  private HopTrial writing(String options, String... rows) {
    return new HopTrial(folder)
        .grid("rows", "id: Integer, day: Date yyyy-MM-dd, big: BigNumber 0.00, note: String", rows)
        .then("write", "ParquetFileOutput", "filename_base=${HERE}/out/a " + options);
  }

  private HopTrial reading(String options, String... files) {
    return new HopTrial(folder)
        .grid("names", "f: String", files)
        .then("read", "ParquetFileInput", "filename_field=f " + options);
  }

  private static String field(String source, String target, String type) {
    return "field{source_field=%s target_field=%s target_type=%s}".formatted(source, target, type);
  }

  @Test
  void whatIsWrittenInHopsTypesIsReadBack() {
    writing("compression_codec=GZIP", "1|1970-01-02|1.5|x", "2|||").run();
    String file = folder + "/out/a.parquet.gz";
    String fields =
        field("ID", "f", "String")
            + field("day", "day", "Date")
            + field("day", "millis", "Integer")
            + field("big", "big", "BigNumber")
            + field("absent", "absent", "Integer");
    assertThat(reading("fields{" + fields + "}", file, "").rows("read"))
        .containsExactly(
            "f: text, f_1: text, day: timestamp, millis: integer, big: decimal, absent: integer",
            file + "|1|1970-01-02T00:00:00|86400000|1.50|~",
            file + "|2|~|~|~|~");
    assertThat(reading("fields{" + field("note", "note", "Integer") + "}", file).failure())
        .contains("cannot be read as Integer");
  }

  @Test
  void filesAreNumberedAndHoldOnlyTheListedColumns() {
    writing(
            "filename_include_copy=Y filename_include_split=Y filename_split_size=2 compression_codec=SNAPPY"
                + " filename_compression_before_extension=Y fields{field{source_field=id target_field=note}}",
            "1|||",
            "2|||",
            "3|||")
        .run();
    assertThat(folder.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("a-00-0001.snappy.parquet", "a-00-0002.snappy.parquet");
    String second = folder + "/out/a-00-0002.snappy.parquet";
    assertThat(reading("metadata_filename=" + second, second).rows("read"))
        .containsExactly("f: text, note: integer", second + "|3");
  }

  @Test
  void noRowsMakeNoFileAndNoFileCanGiveARowOfNulls() {
    writing("").run();
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(
            reading("nulls_when_empty=Y fields{" + field("id", "id", "Integer") + "}", "")
                .rows("read"))
        .containsExactly("f: text, id: integer", "~|~");
  }
}
