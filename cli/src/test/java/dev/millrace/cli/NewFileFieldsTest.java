package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format gives the same fields night after night. */
class NewFileFieldsTest {
  @TempDir Path folder;
  private NightlyLoad night;

  @BeforeEach
  void start() throws IOException {
    night = new NightlyLoad(folder);
    Files.createDirectory(folder.resolve("in"));
  }

  private static String reading(String format, String more) {
    return NightlyLoad.yaml(format + "-input", more + "file: 'in/*', incremental: true");
  }

  /** Writes a file with the rows of some CSV, in which ; ends a line. */
  private Path arrive(String format, String name, String csv) throws IOException {
    night.write("rows.csv", csv.replace(';', '\n') + "\n");
    String file = "in/" + name + "." + (format.equals("excel") ? "xlsx" : format);
    new Trial(folder)
        .run(
            """
            read: {type: csv-input, with: {file: rows.csv}}
            write: {type: %s-output, from: read, with: {file: %s}}"""
                .formatted(format, file))
        .succeeded();
    return folder.resolve(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "xml", "excel", "parquet"})
  void guessedTypesLastThroughNarrowerFilesAndAnEmptyFolder(String format) throws IOException {
    String load = reading(format, "");
    String fields = "[id: integer, code: text, price: decimal]";
    Path first = arrive(format, "b", "id,code,price;1,x,1.5;2,y,2.5");
    night.run(load);
    Path second = arrive(format, "a", "id,price,code;3,4,77");

    assertThat(night.fields(load)).isEqualTo(fields);
    assertThat(night.run(load)).isEqualTo("1 2 3");
    assertThat(night.run(load)).isEqualTo("1 2 3");
    Files.delete(first);
    Files.delete(second);
    assertThat(night.fields(load)).isEqualTo(fields);
    assertThat(night.run(load)).isEqualTo("1 2 3");
    assertThat(night.query("select code from t")).isEqualTo("x y 77");

    arrive(format, "c", "id,code,price;A4,x,1.5");
    assertThatThrownBy(() -> night.plan(load))
        .hasMessageContaining("\"id\" was guessed to be integer in earlier runs, but is text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "excel", "parquet"})
  void columnsMustBeThoseOfEarlierNightsUnlessTheyAreUnited(String format) throws IOException {
    arrive(format, "a", "id,qty,code;1,5,x");
    night.run(reading(format, ""));
    arrive(format, "b", "id,qty;2,6");

    assertThatThrownBy(() -> night.plan(reading(format, ""))).hasMessageContaining("union-by-name");
    assertThat(night.run(reading(format, "union-by-name: true, "))).isEqualTo("1 2");
    arrive(format, "c", "id,qty;3,7");
    night.run(reading(format, "union-by-name: true, fields: {id: integer, code: text}, "));
    assertThat(night.query("select id, code from t")).isEqualTo("1:x 2:null 3:null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "xml", "excel", "parquet"})
  void withFieldsTheFirstNightMayHaveNoFile(String format) throws IOException {
    String load = reading(format, "fields: {id: integer}, ");
    assertThat(night.run(load)).isEmpty();
    arrive(format, "a", "id,code;1,x;2,y");
    night.run(load);

    assertThat(night.run(load)).isEqualTo("1 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json | [{"id":1,"a":{"b":2},"c":[1]}] | [{"id":2,"a":null}]
          json | [{"id":1,"a":{"b":2}}]         | [{"id":2,"a":{}}]
          json | [{"id":1,"a":"x"}]             | [{"id":2,"a":{"b":2}}]
          json | [{"id":1,"a":null}]            | [{"id":2,"a":5}]
          json | [{"id":1,"a":2}]               | []
          xml  | <l><o><id>1</id><a k="1"><b>2</b></a></o><o><id>2</id></o></l> | <l><o><id>3</id><a/></o></l>
          xml  | <l><o><id>1</id><t>1</t><t>2</t></o><o><id>2</id></o></l> | <l><o><id>3</id><t>4</t></o></l>
          xml  | <l><o><id>1</id></o><o><id>2</id></o></l> | <l/>
          """)
  void nestedRowsGetTheFieldsThatReadingAllAtOnceGives(String format, String first, String second)
      throws IOException {
    String load = reading(format, "");
    night.write("in/a", first);
    night.run(load);
    night.write("in/b", second);

    assertThat(night.fields(load))
        .isEqualTo(night.fields(load.replace("incremental: true", "incremental: false")));
    assertThat(night.run(load)).startsWith("1");
  }

  @Test
  void xmlRowsInAnotherPlaceThanOnEarlierNightsAreRefused() throws IOException {
    String load = reading("xml", "");
    night.write("in/a", "<l><open><o><id>1</id></o><o><id>2</id></o></open></l>");
    night.run(load);
    night.write("in/b", "<l><open/><closed><o><id>3</id></o></closed></l>");

    assertThatThrownBy(() -> night.plan(load)).hasMessageContainingAll("/l/open/o", "/l/closed/o");
  }
}
