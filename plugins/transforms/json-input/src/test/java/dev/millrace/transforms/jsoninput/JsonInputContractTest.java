package dev.millrace.transforms.jsoninput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.ArrayList;
import java.util.List;

class JsonInputContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    List<String> objects = new ArrayList<>();
    Rows rows = Rows.of("id: integer, note: text");
    for (int id = 0; id < 2000; id++) {
      objects.add("{\"id\":" + id + ",\"note\":\"}\\\"\"}");
      rows.row(id, "}\"");
    }
    return List.of(
        Case.of(new JsonInput(), "{file: in.json}")
            .givenFile("in.json", String.join("\n", objects))
            .expect(rows),
        Case.of(new JsonInput(), "{file: in.json, rows: data}")
            .givenFile("in.json", "{\"data\":" + objects + "}")
            .expect(rows),
        Case.of(new JsonInput(), "{file: in.json, fields: {id: integer}}")
            .givenFile("in.json", "{\"id\":1}\r\n{\"id\":\"x\"}\r\n{\"id\":3}")
            .expect(Rows.of("id: integer").row(1).row(3))
            .expect(
                "errors",
                Rows.of("file: text, line: integer, text: text, error: text")
                    .row("in.json", 2, "{\"id\":\"x\"}", "field \"id\": \"x\" is not an integer")));
  }
}
