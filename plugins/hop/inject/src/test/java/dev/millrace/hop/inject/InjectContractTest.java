package dev.millrace.hop.inject;

import dev.millrace.hop.fixtures.HopTrial;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class InjectContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                new InjectTransform(),
                """
                {file: t.hpl, sources: 1, values: [{transform: g, key: nullif, field: v}],
                 read-back: {transform: g, fields: {a: text, b: text}}}""")
            .givenFile(
                "t.hpl",
                HopTrial.xml(
                    "pipeline{transform{name=g type=RowGenerator limit=1"
                        + " fields{field{name=a type=String} field{name=b type=String}}}}"))
            .given("source-1", Rows.of("v: text").row("x").row("y"))
            .expect(Rows.of("a: text, b: text").row("x", "y")));
  }
}
