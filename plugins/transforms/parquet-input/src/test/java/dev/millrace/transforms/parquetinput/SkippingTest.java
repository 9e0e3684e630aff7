package dev.millrace.transforms.parquetinput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What is skipped is never read, which these tests show by damaging it. */
class SkippingTest {
  private static final int ROWS = 300;

  @TempDir Path folder;

  @Test
  void anUnusedColumnIsNotReadAndRowsCanBeCountedWithNone() throws IOException {
    Path file = ascending(Kind.INT32, 100);
    damage(file, group -> true, 0);

    assertThat(select("b")).hasSize(ROWS);
    damage(file, group -> true, 1);
    assertThat(select("row")).hasSize(ROWS).endsWith(300L);
  }

  private List<@Nullable Object> select(String field) {
    String next = "kept: {type: select, from: read, with: {fields: [" + field + "]}}";
    return run("file: a.parquet, origin: {line: row}", next).rows("kept").column(field);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"INT32", "INT64", "DATE", "INSTANT", "DECIMAL", "SHORT_DECIMAL", "DOUBLE", "TEXT"})
  void aRowGroupThatItsBoundsRuleOutIsNotRead(Kind kind) throws IOException {
    damage(ascending(kind, 100), group -> group != 1, 0);

    Outcome outcome = filter("file: a.parquet, origin: {line: row}", "a = " + kind.literal(150));

    assertThat(outcome.rows("kept").column("row")).containsExactly(151L);
    assertThat(Samples.skipped(outcome)).isEqualTo(ROWS - 1);
  }

  @Test
  void aPageThatTheIndexRulesOutIsNotRead() throws IOException {
    Path file = ascending(Kind.INT64, ROWS);
    byte[] bytes = Files.readAllBytes(file);
    Samples.alter(
        file,
        footer ->
            footer
                .getRow_groups()
                .get(0)
                .getColumns()
                .forEach(chunk -> damageLastPage(chunk, bytes)));
    Files.write(file, bytes);

    assertThat(filter("file: a.parquet", "a < " + Kind.INT64.literal(5)).rows("kept").size())
        .isEqualTo(5);
    assertThat(filter("file: a.parquet", "b >= 0").failure()).contains("a.parquet is damaged");
  }

  /** The offset index follows the last page. */
  private static void damageLastPage(ColumnChunk chunk, byte[] bytes) {
    int end = (int) chunk.getOffset_index_offset();
    try {
      List<PageLocation> pages =
          Util.readOffsetIndex(new ByteArrayInputStream(bytes, end, bytes.length))
              .getPage_locations();
      Arrays.fill(bytes, (int) pages.get(pages.size() - 1).getOffset(), end, (byte) -1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void anIndexThatMakesNoSenseIsLeftAside() throws IOException {
    Samples.alter(
        ascending(Kind.INT32, ROWS),
        footer -> footer.getRow_groups().get(0).getColumns().get(0).setColumn_index_offset(5));

    assertThat(filter("file: a.parquet", "a < " + Kind.INT32.literal(5)).rows("kept").size())
        .isEqualTo(5);
  }

  @Test
  void theOtherColumnsAreNotReadWhereNoRowPasses() throws IOException {
    damage(ascending(Kind.TEXT, 100), group -> group != 1, 1);

    assertThat(filter("file: a.parquet", "a like '%3151'").rows("kept").size()).isEqualTo(1);
  }

  @Test
  void aFileInAFolderThatAFilterRulesOutIsNotRead() throws IOException {
    Samples samples = new Samples(folder);
    damage(samples.write("year=2023/a.parquet", Rows.of("a: integer").row(1)), group -> true, 0);
    samples.write("year=2024/a.parquet", Rows.of("a: integer").row(2));

    assertThat(filter("file: '*/a.parquet', partitions: true", "year % 4 = 0").rows("kept"))
        .isEqualTo(Rows.of("a: integer, year: integer").row(2, 2024));
  }

  @Test
  void aRowWhoseValueIsBadIsNotTakenToFailTheFilter() throws IOException {
    Samples samples = new Samples(folder);
    for (int repeats : new int[] {1, 100}) {
      Rows rows = Rows.of("a: decimal");
      IntStream.range(0, repeats).forEach(i -> rows.row("1").row("1.5").row("2"));
      samples.write("year=x/a.parquet", rows);

      assertThat(filter("file: '*/a.parquet', fields: {a: integer}", "a > 5").failure())
          .contains("field \"a\"", "1.5");
      assertThat(filter("file: '*/a.parquet', fields: {year: integer}", "year > 5").failure())
          .contains("year=x");
    }
  }

  @Test
  void boundsSayNothingOfDatesInAnUnknownCalendar() throws IOException {
    Samples.alter(
        new Samples(folder).write("a.parquet", Rows.of("a: date").row("1001-01-01")),
        footer ->
            footer.addToKey_value_metadata(
                new KeyValue("org.apache.spark.sql.parquet.row.metadata").setValue("{}")));

    assertThat(filter("file: a.parquet", "a > date '2000-01-01'").failure()).contains("calendar");
  }

  @Test
  void boundsLeaveOutNaN() throws IOException {
    write(Kind.DOUBLE, 2, LongStream.of(1, Kind.MOST));

    assertThat(filter("file: a.parquet", "a > 5").rows("kept").column("a"))
        .containsExactly(Double.NaN);
  }

  @Test
  void aCountOfNoNullsIsNotBelieved() throws IOException {
    Samples.alter(
        new Samples(folder).write("a.parquet", Rows.of("a: integer").row(1).row((Object) null)),
        footer -> statistics(footer).setNull_count(0));

    assertThat(filter("file: a.parquet", "a is null").rows("kept").size()).isEqualTo(1);
  }

  /** Each file states that its only value is the one for 7, but holds that for 1. */
  @ParameterizedTest
  @CsvSource({
    "TEXT, parquet-mr version 1.15.2, as is, true",
    "TEXT, parquet-cpp-arrow version 12.0.1, as is, true",
    "TEXT, parquet-cpp-arrow version 9.0.0, as is, false",
    "SHORT_DECIMAL, parquet-cpp version 1.5.1-SNAPSHOT, as is, false",
    "SHORT_DECIMAL, Polars, as is, false",
    "TEXT, parquet-mr version 1.15.2, older bounds, false",
    "UINT32, parquet-mr version 1.15.2, older bounds, false",
    "TEXT, parquet-mr version 1.15.2, no order, false",
    "INT32, Polars, no order, true",
    "INT32, Polars, older bounds, true",
    "INT32, Polars, reversed, false",
    "INT32, Polars, cut, false"
  })
  void boundsAreBelievedOnlyInAnOrderThatTheWriterGetsRight(
      Kind kind, String writer, String change, boolean believed) throws IOException {
    Statistics[] stated = new Statistics[1];
    Samples.alter(write(kind, 1, LongStream.of(7)), footer -> stated[0] = statistics(footer));
    byte[] seven = stated[0].getMin_value();
    Samples.alter(
        write(kind, 1, LongStream.of(1)),
        footer -> {
          footer.setCreated_by(writer);
          footer.getRow_groups().get(0).getColumns().get(0).unsetColumn_index_offset();
          Statistics bounds = statistics(footer).setMin_value(seven);
          if (!change.equals("reversed")) {
            bounds.setMax_value(change.equals("cut") ? Arrays.copyOf(seven, 3) : seven);
          }
          if (change.equals("older bounds")) {
            bounds.clear();
            bounds.setMin(seven).setMax(seven);
          } else if (change.equals("no order")) {
            footer.unsetColumn_orders();
          }
        });

    assertThat(filter("file: a.parquet", "a = " + kind.literal(1)).rows("kept").size())
        .isEqualTo(believed ? 0 : 1);
  }

  private static Statistics statistics(FileMetaData footer) {
    return footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().getStatistics();
  }

  private Path ascending(Kind kind, int groupRows) throws IOException {
    return write(kind, groupRows, LongStream.range(0, ROWS));
  }

  /** Writes a column {@code a} of a kind, and a column {@code b} of integers. */
  private Path write(Kind kind, int groupRows, LongStream numbers) throws IOException {
    List<List<Long>> rows = numbers.mapToObj(List::of).toList();
    List<PagedFile.Leaf> leaves =
        List.of(
            new PagedFile.Leaf("a", kind, FieldRepetitionType.OPTIONAL, rows),
            new PagedFile.Leaf("b", Kind.INT32, FieldRepetitionType.OPTIONAL, rows));
    return new PagedFile(new Random(1), 20).write(folder.resolve("a.parquet"), leaves, groupRows);
  }

  /** Overwrites one column's pages in some row groups. */
  private static void damage(Path file, IntPredicate inGroup, int column) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Samples.alter(
        file,
        footer -> {
          for (int group = 0; group < footer.getRow_groupsSize(); group++) {
            ColumnMetaData chunk =
                footer.getRow_groups().get(group).getColumns().get(column).getMeta_data();
            int start =
                (int)
                    (chunk.isSetDictionary_page_offset()
                        ? chunk.getDictionary_page_offset()
                        : chunk.getData_page_offset());
            if (inGroup.test(group)) {
              Arrays.fill(bytes, start, start + (int) chunk.getTotal_compressed_size(), (byte) -1);
            }
          }
        });
    Files.write(file, bytes);
  }

  private Outcome filter(String settings, String where) {
    return run(settings, "kept: {type: filter, from: read, with: {where: \"" + where + "\"}}");
  }

  private Outcome run(String settings, String next) {
    return new Trial(folder).run(Samples.input(settings) + "\n" + next, "kept");
  }
}
