package dev.millrace.hop.projects.tests;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class DataSetInputTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new DataSetInput(), "{file: set.csv, columns: {b: 2, a: 1}}")
            .givenFile("set.csv", "any,names\r\n1,\"x,\n\"\"y\"\r\n\r\n 2\n\"\",z,more\n")
            .expect(
                Rows.of("b: text, a: text").row("x,\n\"y", "1").row(null, " 2").row("z", null)));
  }
}
