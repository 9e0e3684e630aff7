package dev.millrace.transforms.excelinput;

import static dev.millrace.transforms.excelinput.Book.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherFilesTest {
  @TempDir Path folder;

  @Test
  void anOldWorkbookIsReadWhateverItsName() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (HSSFWorkbook workbook = new HSSFWorkbook()) {
      workbook.createSheet("Blank");
      HSSFSheet sheet = workbook.createSheet("Data");
      HSSFRow header = sheet.createRow(0);
      List<String> names = List.of("name", "sum", "day", "paid");
      names.forEach(name -> header.createCell(names.indexOf(name)).setCellValue(name));
      HSSFRow row = sheet.createRow(2);
      row.createCell(0).setCellValue("é");
      row.createCell(1).setCellValue(188.07);
      row.createCell(2).setCellValue(45352);
      row.createCell(3).setCellValue(true);
      HSSFCellStyle date = workbook.createCellStyle();
      date.setDataFormat((short) 14);
      row.getCell(2).setCellStyle(date);
      workbook.write(bytes);
    }

    assertThat(Sample.of(folder, bytes.toByteArray(), "").rows())
        .isEqualTo(
            Rows.of("name: text, sum: decimal, day: date, paid: boolean")
                .row("é", "188.07", "2024-03-01", true));
  }

  @Test
  void aFileOfAnotherKindIsCalledWhatItIs() throws IOException {
    assertThat(refusal(new byte[0])).contains("in.xlsx: the file is empty");
    assertThat(refusal("id,name\n".getBytes(UTF_8))).contains("csv-input");
    assertThat(refusal("\ufeff<html>".getBytes(UTF_8))).contains("HTML");
    assertThat(refusal(Book.zip(Map.of("a.txt", "")))).contains("no workbook");
    assertThat(refusal(Arrays.copyOf(Book.of(row("a")).bytes(), 300))).contains("cut short");
  }

  @Test
  void anEncryptedWorkbookNeedsItsPassword() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (POIFSFileSystem container = new POIFSFileSystem()) {
      Encryptor encryptor = new EncryptionInfo(EncryptionMode.agile).getEncryptor();
      encryptor.confirmPassword("sesame");
      try (OutputStream out = encryptor.getDataStream(container)) {
        out.write(Book.of(row("a"), row("x")).bytes());
      }
      container.writeFilesystem(bytes);
    }
    assertOpensOnlyWithSesame(bytes.toByteArray());
  }

  @Test
  void soDoesAnOldOne() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Biff8EncryptionKey.setCurrentUserPassword("sesame");
    try (HSSFWorkbook workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("a");
      sheet.createRow(1).createCell(0).setCellValue("x");
      workbook.write(bytes);
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
    assertOpensOnlyWithSesame(bytes.toByteArray());
  }

  private void assertOpensOnlyWithSesame(byte[] file) throws IOException {
    assertThat(refusal(file)).contains("set `password`");
    assertThat(Sample.of(folder, file, "password: barley").refusal())
        .contains("password is wrong")
        .doesNotContain("barley");
    assertThat(Sample.of(folder, file, "password: sesame").column()).containsExactly("x");
  }

  @Test
  void anOpenDocumentSheetIsReadWithItsRepeats() throws IOException {
    String content =
        """
        <document-content xmlns:o='urn:oasis:names:tc:opendocument:xmlns:office:1.0'><body><spreadsheet>
        <table name='Blank'><table-row number-rows-repeated='1048576'><table-cell/></table-row></table>
        <table name='Data'><table-header-rows><table-row>
          <table-cell o:value-type='string'><p>name</p></table-cell>
          <table-cell o:value-type='string'><p>a</p></table-cell>
          <table-cell o:value-type='string'><p>b</p></table-cell>
          <table-cell o:value-type='string'><p>day</p></table-cell>
        </table-row></table-header-rows>
        <table-row number-rows-repeated='2'>
          <table-cell o:value-type='string'><annotation><p>no</p></annotation><p>x<s c='2'/><span>y</span></p><p>z</p></table-cell>
          <table-cell o:value-type='float' o:value='1.5' number-columns-repeated='2'><p>1,5</p></table-cell>
          <table-cell o:value-type='date' o:date-value='2024-03-01'/>
          <table-cell number-columns-repeated='16380'/>
        </table-row></table></spreadsheet></body></document-content>
        """;
    assertThat(Sample.of(folder, Book.zip(Map.of("content.xml", content)), "").rows())
        .isEqualTo(
            Rows.of("name: text, a: decimal, b: decimal, day: date")
                .row("x  y\nz", "1.5", "1.5", "2024-03-01")
                .row("x  y\nz", "1.5", "1.5", "2024-03-01"));
  }

  @Test
  void whatWouldOutgrowItsFileIsRefused() throws IOException {
    String entity = "<!DOCTYPE w [<!ENTITY a 'b'>]><worksheet>&a;</worksheet>";

    assertThat(refusal(Book.of().part("xl/1.xml", entity).bytes())).contains("XML entities");
    assertThat(refusal(Book.of(" ".repeat(34 << 20)).bytes())).contains("200 times its size");
    assertThat(refusal(Book.of(row("a".repeat(2 << 20))).bytes())).contains("limit");
    assertThat(refusal(Book.of(row("<c r='ZZZZZZZZ1'/>")).bytes())).contains("16,384 columns");
  }

  @Test
  void aBadRowIsReportedBeforeLaterDamage() throws IOException {
    String rows = row("a") + row(1).repeat(50);

    assertThat(Book.of(rows, "<row>").in(folder, "fields: {a: integer}").run().failure())
        .contains("damaged");
    assertThat(Book.of(rows, row("x"), "<row>").in(folder, "fields: {a: integer}").run().failure())
        .contains("A52 is not an integer");
  }

  private String refusal(byte[] content) throws IOException {
    return Sample.of(folder, content, "").refusal();
  }
}
