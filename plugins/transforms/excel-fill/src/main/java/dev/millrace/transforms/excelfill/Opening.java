package dev.millrace.transforms.excelfill;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.transforms.excelfill.ExcelFill.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/**
 * The sheet that rows go into, in the workbook from which a file starts.
 *
 * @param kept whether the sheet was in the file that is being updated
 */
record Opening(Sheet sheet, boolean kept) {
  /** About how many bytes of objects the library makes of one byte of a packed file. */
  private static final int GROWTH = 150;

  static Opening of(FillLayout layout, OutputFile file) {
    Settings settings = layout.settings();
    InputFile existing =
        settings.ifFileExists() == ExcelFill.IfFileExists.UPDATE
            ? file.existing().orElse(null)
            : null;
    InputFile source = existing == null ? layout.template() : existing;
    boolean old = file.name().toLowerCase(Locale.ROOT).endsWith(".xls");
    Workbook book = source == null ? blank(old) : read(source, old);
    int place = source == null ? -1 : book.getSheetIndex(settings.sheet());
    Sheet sheet;
    boolean kept =
        place >= 0
            && (existing == null || settings.ifSheetExists() != ExcelFill.IfSheetExists.REPLACE);
    int active = source == null ? 0 : book.getActiveSheetIndex();
    if (kept) {
      sheet = book.getSheetAt(place);
    } else {
      if (place >= 0) {
        book.removeSheetAt(place);
      }
      sheet = newSheet(book, settings);
      if (place >= 0) {
        book.setSheetOrder(settings.sheet(), place);
      }
    }
    if (settings.activate() || active >= book.getNumberOfSheets() || book.isSheetHidden(active)) {
      active = book.getSheetIndex(sheet);
    }
    book.setActiveSheet(active);
    book.setSelectedTab(active);
    return new Opening(sheet, kept && existing != null);
  }

  private static Workbook blank(boolean old) {
    if (old) {
      return new HSSFWorkbook();
    }
    XSSFWorkbook book = new XSSFWorkbook();
    book.getProperties().getCoreProperties().setCreated(Optional.empty());
    return book;
  }

  private static Workbook read(InputFile source, boolean old) {
    if (source.size().orElse(0) * (old ? GROWTH / 10 : GROWTH) > Runtime.getRuntime().maxMemory()) {
      throw new Failure(
          source.name() + ": the workbook is too large to open in memory; allow a larger heap");
    }
    try (InputStream in = source.open()) {
      return old ? new HSSFWorkbook(in) : new XSSFWorkbook(in);
    } catch (IOException | RuntimeException e) {
      String damage =
          "the file is no %s workbook, or is damaged or encrypted"
              .formatted(old ? ".xls" : ".xlsx");
      throw new Failure(
          source.name() + ": " + FileProblem.behind(e).map(FileProblem::reason).orElse(damage), e);
    }
  }

  private static Sheet newSheet(Workbook book, Settings settings) {
    if (settings.templateSheet() == null) {
      return book.createSheet(settings.sheet());
    }
    int model = book.getSheetIndex(settings.templateSheet());
    if (model < 0) {
      throw new Failure(
          "the workbook has no sheet "
              + Failure.quote(settings.templateSheet())
              + " to copy; check `template-sheet`");
    }
    Sheet copy = book.cloneSheet(model);
    book.setSheetName(book.getSheetIndex(copy), settings.sheet());
    book.setSheetHidden(book.getSheetIndex(copy), false);
    if (settings.hideTemplateSheet()) {
      book.setSheetHidden(model, true);
    }
    return copy;
  }
}
