package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActionsTest {
  @TempDir Path folder;

  private String outcome(String type, String options) {
    return new Hwf(folder).add("it", type, options).hops("start * it").outcome();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      it's  | successcondition=startswith comparevalue='it'''                                | yes succeeded
      abc   | successcondition=regexp comparevalue=(?=a)ab                                   | not succeeded
      b     | successcondition=inlist comparevalue='a, b'                                    | yes succeeded
      10    | fieldtype=number successnumbercondition=greater comparevalue=9.5               | yes succeeded
      10    | fieldtype=number successnumbercondition=between minvalue=1 maxvalue=9          | not succeeded
      ten   | fieldtype=number comparevalue=10                                               | not failed
      2/1   | fieldtype=datetime mask=d/M successnumbercondition=smaller comparevalue=1/2    | yes succeeded
      N     | fieldtype=boolean successbooleancondition=false                                | yes succeeded
      a     | successwhenvarset=Y                                                            | yes succeeded
      """)
  void aSimpleEvaluationComparesInItsType(String value, String options, String outcome) {
    for (String name : List.of("V", "my.value")) {
      assertThat(
              new Hwf(folder)
                  .given(name, value)
                  .add(
                      "test",
                      "SIMPLE_EVAL",
                      "valuetype=variable variablename=" + name + " " + options)
                  .hops("start * test, test + yes, test - not")
                  .outcome())
          .isEqualTo(outcome);
    }
  }

  @Test
  void aVariableThatNobodySetsIsNotSet() {
    assertThat(outcome("SIMPLE_EVAL", "valuetype=variable variablename=${V} successwhenvarset=Y"))
        .isEqualTo("failed");
  }

  @Test
  void aFilesNameIsNoPattern() throws IOException {
    Path file = Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), "");
    assertThat(outcome("FILE_EXISTS", "filename=${HERE}/in/*.csv")).isEqualTo("failed");
    assertThat(outcome("DELETE_FILE", "filename=${HERE}/in/*.csv")).isEqualTo("succeeded");
    assertThat(file).exists();
    String strict = "filename=${HERE}/in/a.csv fail_if_file_not_exists=Y";
    assertThat(outcome("DELETE_FILE", strict)).isEqualTo("succeeded");
    assertThat(outcome("DELETE_FILE", strict)).isEqualTo("failed");
  }

  @Test
  void aFolderCanBeRequiredToBeNew() {
    String options = "foldername=${Internal.Entry.Current.Folder}/a/b fail_of_folder_exists=";
    assertThat(outcome("CREATE_FOLDER", options + "Y")).isEqualTo("succeeded");
    assertThat(folder.resolve("a/b")).isDirectory();
    assertThat(outcome("CREATE_FOLDER", options + "Y")).isEqualTo("failed");
    assertThat(outcome("CREATE_FOLDER", options + "N")).isEqualTo("succeeded");
  }

  @Test
  void variablesAreSetInTurnAfterThoseOfAFile() throws IOException {
    Files.writeString(folder.resolve("my.properties"), "a=1\nb=${a}2\n");
    assertThat(
            new Hwf(folder)
                .add(
                    "set",
                    "SET_VARIABLES",
                    "replacevars=Y filename=${HERE}/my.properties fields{field{variable_name=C variable_value=${b}3} field{variable_name=D variable_value=${C}4}}")
                .add("wait", "DELAY", "maximumTimeout=0")
                .add("hidden", "WRITE_TO_LOG", "loglevel=Debug logmessage=secret")
                .say("say", "${D} ${UNSET}")
                .hops("start * set, set + wait, wait + hidden, hidden + say")
                .outcome())
        .isEqualTo("1234 ${UNSET} succeeded");
  }
}
