package dev.millrace.hop.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSchemeTest {
  private final Variables variables =
      Variables.of(new HashMap<>(Map.of("DIR", "/in", "PW", "s3same", "AT", "sftp://ada@h/in")));

  @ParameterizedTest
  @CsvSource({
    "file:///in/a.csv, /in/a.csv",
    "s3:///b/in//a.csv, s3://b/in/a.csv",
    "sftp://ada@h:2222/in/a%20b.csv, sftp://ada@h:2222/~/in/a b.csv",
    "sftp://ada:p!w@h, sftp://ada:p!w@h/~/",
    "zip:file:///in/a.zip!/d/a.csv, /in/a.zip!/d/a.csv",
    "zip:/in/a.zip!a.csv, /in/a.zip!/a.csv",
    "zip:s3://b/a.zip, s3://b/a.zip!/",
    "zip:sftp://ada:p!w@h/a.zip, sftp://ada:p!w@h/~/a.zip!/",
    "gz:file:///in/a.csv.gz!/a.csv, /in/a.csv.gz",
    "gz:zip:/in/a.zip!/a.gz!/a, /in/a.zip!/a.gz"
  })
  void aNameBecomesNativeAndThenStaysAsItIs(String hop, String address) {
    assertEquals(address, FileScheme.address(hop));
    assertEquals(address, FileScheme.address(address));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"s3://b/a b.csv", "sftp://ada@h/a%20b%25.csv", "zip:file:///a.zip!/d/a%20b.csv"})
  void anAddressGoesBackToHopsForm(String uri) {
    assertEquals(uri, FileScheme.toUri(FileScheme.address(uri)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://h/a.csv",
        "tar:file:///a.tar!/a",
        "zip:azure://c/a.zip!/a",
        "zip:/a.jar!/a",
        "zip:zip:/a.zip!/b.zip!/c",
        "gz:/a.dat"
      })
  void whatHasNoNativeNameIsRefused(String name) {
    assertThrows(Unsupported.class, () -> variables.path(name));
    assertThrows(Failure.class, () -> FileScheme.address(name));
  }

  @Test
  void variablesStayParametersUnlessTheirValuesMustChange() {
    assertEquals("${DIR}/a.zip!/a", variables.path("zip:file://${DIR}/a.zip!/a").text());
    assertEquals(Map.of(), variables.fixedValues());
    assertEquals("sftp://ada@h/~/in/a", variables.path("${AT}/a").text());
    assertEquals(Set.of("AT"), variables.fixedValues().keySet());
  }

  @Test
  void aPasswordInAnAddressIsASecretParameter() {
    assertEquals("sftp://ada:${PW}@h/~/a", variables.path("sftp://ada:${PW}@h/a").text());
    assertFalse(variables.path("sftp://ada:open@h/a").text().contains("open"));
    assertEquals(Set.of("PW", "PASSWORD_OF_ada_h"), variables.secrets());
    assertEquals("open", variables.parameters().get("PASSWORD_OF_ada_h"));
  }
}
