package dev.millrace.transforms.jsonoutput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class JsonOutputContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, note: text").row(1, "é\"\n😀").row(2, null);
    String first = "{\"id\":1,\"note\":\"é\\\"\\n😀\"}";
    String second = "{\"id\":2,\"note\":null}";
    return List.of(
        Case.of(new JsonOutput(), "{file: out/new.json}")
            .given(rows)
            .expect(rows)
            .expectFile("out/new.json", "[\n" + first + ",\n" + second + "\n]\n"),
        Case.of(new JsonOutput(), "{file: old.jsonl, append: true}")
            .givenFile("old.jsonl", "{\"id\":0}")
            .given(rows)
            .expectFile("old.jsonl", "{\"id\":0}\n" + first + "\n" + second + "\n"));
  }
}
