package dev.millrace.hop.documents;

import dev.millrace.hop.documents.read.HopFiles;
import dev.millrace.hop.documents.read.HopJsonInput;
import dev.millrace.hop.documents.read.HopPath;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ReadersContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new HopFiles(), "{files: [in], details: {name: name}}")
            .givenFile("in/b", "")
            .givenFile("in/a", "")
            .expect(Rows.of("name: text").row("a").row("b")),
        Case.of(
                new HopJsonInput(),
                "{field: json, drop: true, fields: {n: {type: integer, path: '$[*]'}}}")
            .given(Rows.of("json: text").row("[1,2]").row("[3]"))
            .expect(Rows.of("n: integer").row(1).row(2).row(3)),
        Case.of(new HopPath(), "{field: file, variables: {A: /a}}")
            .given(Rows.of("file: text").row("${A}\\b"))
            .expect(Rows.of("file: text").row("/a/b")));
  }
}
