package dev.millrace.transforms.excelinput;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Planning;
import dev.millrace.api.file.Location;
import dev.millrace.api.profile.InputFormat;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.workbooks.Workbook;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The data that {@code excel-input} takes when no pipeline names it. */
@ExtensionOf(point = InputFormat.class, name = "excel-input")
@Doc("Workbooks: .xlsx, .xlsm, .xls or .ods.")
public final class ExcelInputFormat implements InputFormat {
  @Override
  public boolean claims(String name) {
    return InputFormat.endsIn(name, "xlsx", "xlsm", "xlsb", "xls", "ods");
  }

  @Override
  public boolean recognises(String start) {
    // An .xls file is a compound document, and the others are zip files.
    return start.startsWith("\320\317\021\340")
        || (start.startsWith("PK\003\004")
            && Stream.of(
                    "[Content_Types].xml", "_rels/", "docProps/", "xl/", "opendocument.spreadsheet")
                .anyMatch(start::contains));
  }

  @Override
  public Optional<String> partSetting() {
    return Optional.of("sheet");
  }

  @Override
  public List<String> parts(Location file, Planning planning) throws IOException {
    try (Workbook workbook = Workbook.open(planning.reads(file).get(0).stored(), null, false)) {
      return workbook.sheets();
    }
  }

  @Override
  public boolean parsesText() {
    return true;
  }
}
