package dev.millrace.transforms.listfiles;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ListFilesContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    // Paths and times differ between replays, so ListFilesTest holds the rows.
    return List.of(
        Case.of(new ListFiles(), "{files: in/*.json}")
            .givenFile("in/a.csv", "a")
            .expect(Rows.of(ListFilesTest.FIELDS)));
  }
}
