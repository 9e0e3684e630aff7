package dev.millrace.hop.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortingTest {
  @TempDir Path folder;

  private HopTrial words(String... rows) {
    return new HopTrial(folder).grid("in", "k: String, n: Integer", rows);
  }

  @Test
  void aSortInAnyCaseMakesLaterComparisonsIgnoreCaseToo() {
    HopTrial trial =
        words("b|1", "A|2", "|3", "a|4")
            .then("s", "SortRows", "copies=3 fields{field{name=k ascending=N case_sensitive=N}}")
            .then("m", "SortedMerge", "fields{field{name=k ascending=N}}")
            .then(
                "f",
                "FilterRows",
                "compare{condition{leftvalue=k function=<> value{type=String text=B}}}");

    assertThat(trial.rows("f")).containsExactly("k: text, n: integer", "A|2", "a|4", "~|3");
    assertThat(trial.convert()).contains("type: sorted-merge").doesNotContain("calculate");
  }

  @Test
  void emptyTextTiesWithNull() {
    HopTrial trial =
        new HopTrial(folder)
            .add(
                "in",
                "DataGrid",
                "fields{field{name=k type=String set_empty_string=Y} field{name=n type=Integer}} data{line{item= item=1}}")
            .grid("other", "k: String, n: Integer", "|2", "|0")
            .then("s", "SortRows", "fields{field{name=k} field{name=n}}")
            .hop("in", "s");

    assertThat(trial.rows("s")).containsExactly("k: text, n: integer", "~|0", "|1", "~|2");
  }

  @Test
  void aCollatorsStrengthDecidesWhichRowsAreUnique() {
    String options = "unique_rows=Y fields{field{name=k collator_enabled=Y collator_strength=%s}}";
    String[] rows = {"f|1", "é|2", "E|3", "e|4"};

    assertThat(words(rows).then("s", "SortRows", options.formatted(0)).rows("s"))
        .containsExactly("k: text, n: integer", "é|2", "f|1");
    assertThat(words(rows).then("s", "SortRows", options.formatted(1)).rows("s"))
        .containsExactly("k: text, n: integer", "E|3", "é|2", "f|1");
  }

  @Test
  void aMergeTakesSeveralHopsAndTheCopiesOfASource() {
    HopTrial trial =
        words("a|1", "c|4")
            .add(
                "twice",
                "DataGrid",
                "copies=2 fields{field{name=k type=String} field{name=n type=Integer}} data{line{item=b item=2} line{item=d item=5}}")
            .then("m", "SortedMerge", "fields{field{name=n ascending=Y}}")
            .hop("in", "m");

    assertThat(trial.rows("m"))
        .containsExactly("k: text, n: integer", "a|1", "b|2", "b|2", "c|4", "d|5", "d|5");
  }

  @Test
  void uniqueCountsAdjacentRowsAndRejectsTheLaterOnes() {
    HopTrial trial =
        words("a|1", "A|2", "b|3", "a|4")
            .then(
                "u",
                "Unique",
                "count_rows=Y count_field=c reject_duplicate_row=Y error_description=again fields{field{name=k case_insensitive=Y}}")
            .errors(
                "u", "bad", "descriptions_valuename=why fields_valuename=at codes_valuename=code");

    assertThat(trial.rows("u"))
        .containsExactly("k: text, n: integer, c: integer", "a|1|2", "b|3|1", "a|4|1");
    assertThat(trial.rows("bad")).hasSize(2).endsWith("A|2|1|again|k|UNR001");
  }

  @Test
  void uniqueWithoutFieldsComparesThemAll() {
    assertThat(words("a|1", "a|1", "a|2", "a|1").then("u", "Unique", "").rows("u"))
        .containsExactly("k: text, n: integer", "a|1", "a|2", "a|1");
  }

  @Test
  void aHashSetFindsDuplicatesThatAreApart() {
    HopTrial trial =
        words("a|1", "b|2", "a|3")
            .then("u", "UniqueRowsByHashSet", "reject_duplicate_row=Y fields{field{name=k}}")
            .errors("u", "bad", "codes_valuename=code");

    assertThat(trial.rows("u")).containsExactly("k: text, n: integer", "a|1", "b|2");
    assertThat(trial.rows("bad")).containsExactly("k: text, n: integer, code: text", "a|3|UNRH001");
  }
}
