package dev.millrace.hop.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvInputTest {
  private static final String TWO = "fields{field{name=id type=Integer} field{name=s type=String}}";

  @TempDir Path folder;

  private HopTrial trial(String content, String options) {
    HopTrial trial = new HopTrial(folder);
    trial.write("in.csv", content);
    return trial.add("in", "CSVInput", "filename=${HERE}/in.csv " + options);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"", "~"})
  void columnsGoByPositionWhateverTheHeaderSays(String enclosure) {
    String content = "\ufeffs, id\r\n1, a ,more\r\n2\r\n\r\n3,\"x,\"\"\r\ny\"\r\n4,\"\"\r\n,\r\n";
    assertThat(
            trial(
                    content.replace("\"", enclosure),
                    "header=Y rownum_field=n enclosure=" + enclosure + " " + TWO)
                .rows("in"))
        .containsExactly(
            "id: integer, s: text, n: integer",
            "1| a |1",
            "2|~|2",
            "3|x," + enclosure + "\r\ny|3",
            "4|~|4",
            "~|~|5");
  }

  @Test
  void textThatHopAcceptsIsReadAsHopDoes() {
    assertThat(
            trial(
                    "1.9;1.234,5;2024-2-9 10:00; 7;yes; x \n-3;0,50;2024-02-29; 8;no;  \n",
                    "separator=; fields{field{name=i type=Integer format=0}"
                        + " field{name=b type=BigNumber format=#,##0.00 decimal=, group=.}"
                        + " field{name=d type=Date format=yyyy-MM-dd}"
                        + " field{name=p type=Integer format=' #'} field{name=y type=Boolean}"
                        + " field{name=s trim_type=both}}")
                .rows("in"))
        .endsWith("1|1234.5|2024-02-09T00:00:00|7|true|x", "-3|0.50|2024-02-29T00:00:00|8|false|~");
  }

  @Test
  void aBadValueFailsTheRunOrGoesToTheErrorHop() {
    assertThat(trial("1,a\nx,b\n", TWO).failure()).contains("field \"id\": \"x\" is not a number");
    HopTrial trial =
        trial("1,a\nx,b\n", TWO).errors("in", "bad", "fields_valuename=f codes_valuename=c");
    assertThat(trial.rows("in")).containsExactly("id: integer, s: text", "1|a");
    assertThat(trial.rows("bad"))
        .containsExactly("id: integer, s: text, f: text, c: text", "~|b|id|CSVINPUT001");
  }

  @Test
  void theInputNamesTheFilesAndEachIsNumberedAnew() {
    HopTrial trial = new HopTrial(folder);
    Path one = trial.write("one.csv", "h\n1,a\n2,b\n");
    Path two = trial.write("two.csv", "h\n3,c");
    trial
        .grid("names", "f: String", one.toString(), two.toString())
        .then(
            "in", "CSVInput", "filename_field=f include_filename=Y rownum_field=n header=Y " + TWO);
    assertThat(trial.rows("in"))
        .containsExactly(
            "id: integer, s: text, f: text, n: integer",
            "1|a|" + one + "|1",
            "2|b|" + one + "|2",
            "3|c|" + two + "|1");
  }

  @Test
  void aNumberWithNoMaskMayBeGroupedAndItsRowNumberIsWrittenPlainly() {
    trial("\"1,234\",a\n", "rownum_field=n " + TWO)
        .then("out", "TextFileOutput", "file{name=${HERE}/out}")
        .run();
    assertThat(folder.resolve("out")).hasContent("1234;a;1");
  }

  @Test
  void parallelCopiesReadTheFileOnce() {
    assertThat(trial("1,a\n", "copies=3 parallel=Y " + TWO).rows("in")).hasSize(2);
  }

  @Test
  void aSchemaDefinitionTakesThePlaceOfTheFields() {
    HopTrial trial = trial("1, a\n", "ignoreFields=Y schemaDefinition=S " + TWO);
    trial.write("project-config.json", "{}");
    trial.write(
        "metadata/schema-definition/S.json",
        """
        {"fieldDefinitions": [{"name": "n", "hopType": "Number"}, {"name": "t", "trimType": 1}]}""");
    assertThat(trial.rows("in")).containsExactly("n: number, t: text", "1.0|a");
  }
}
