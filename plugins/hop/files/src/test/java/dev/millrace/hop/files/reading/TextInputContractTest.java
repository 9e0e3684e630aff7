package dev.millrace.hop.files.reading;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class TextInputContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    StringBuilder many = new StringBuilder();
    Rows rows = Rows.of("id: text, note: text, n: integer");
    for (int id = 1; id <= 3000; id++) {
      many.append(id).append(";'a\r\nb'\r\n");
      rows.row(String.valueOf(id), "a\r\nb", id);
    }
    return List.of(
        Case.of(
                new TextInput(),
                "{files: [in.txt], separator: ';', enclosure: \"'\", breaks: kept, fields: [id,"
                    + " note], facts: {n: row}}")
            .givenFile("in.txt", many.toString())
            .expect(rows));
  }
}
