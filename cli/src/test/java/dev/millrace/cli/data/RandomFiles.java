package dev.millrace.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Untidy tables, in which columns may start late, and change their type or their shape. */
final class RandomFiles {
  private static final List<Function<Random, String>> KINDS =
      List.of(
          random -> "" + random.nextInt(20),
          random -> "" + (random.nextInt(4000) - 2000),
          random -> "" + random.nextLong(),
          random -> "9" + Long.toUnsignedString(random.nextLong() >>> 5),
          random -> "" + BigDecimal.valueOf(random.nextInt(400) - 200, random.nextInt(3)),
          random -> "" + BigDecimal.valueOf(random.nextInt(9000), 3),
          random -> "" + BigDecimal.valueOf(1000 + random.nextInt(9000), 3),
          random -> random.nextInt(50) + "," + random.nextInt(60),
          random -> random.nextInt(9) + "." + (100 + random.nextInt(900)) + ",5",
          random -> random.nextInt(90) + (random.nextBoolean() ? " kg" : "\""),
          random -> day(random),
          random -> day(random) + (random.nextInt(4) > 0 ? "T00:00:00" : "T10:20:30.250"),
          random -> day(random) + "T0" + random.nextInt(10) + ":00:00Z",
          random -> (1 + random.nextInt(28)) + "/" + (1 + random.nextInt(12)) + "/2024",
          random -> "" + random.nextBoolean(),
          random -> random.nextBoolean() ? "yes" : "no",
          random -> "word " + random.nextInt(500),
          random -> "");

  private static final List<String> ODD =
      List.of(
          "",
          "",
          " ",
          "\"\"",
          "n/a",
          " 7 ",
          "007",
          "+1",
          "-0",
          "1.5",
          "1.50",
          "5.0",
          "1e3",
          "12,50",
          "1.000.000",
          "2024-02-30",
          "TRUE",
          "é\nb",
          "a\\\"b");

  private static final String NUMBER = "-?(0|[1-9][0-9]*)(\\.[0-9]+)?(e[0-9])?";

  private final Random random;
  private final int rows;

  RandomFiles(Random random) {
    this.random = random;
    rows = random.nextInt(8) == 0 ? 1000 + random.nextInt(1000) : 2 + random.nextInt(40);
  }

  /** Returns the content of two files, which share the rows. */
  List<byte[]> of(String format) throws IOException {
    List<List<String>> columns = new ArrayList<>();
    for (int count = 1 + random.nextInt(5); columns.size() < count; ) {
      String name = "name" + columns.size();
      columns.add(
          column(
              () -> shape(format, name), columns.isEmpty(), format.equals("xlsx") ? "<c/>" : ""));
    }
    List<List<String>> table =
        IntStream.range(0, rows)
            .mapToObj(row -> columns.stream().map(values -> values.get(row)).toList())
            .toList();
    int named = random.nextInt(3) == 0 ? 1 + random.nextInt(columns.size()) : columns.size();
    List<String> header =
        IntStream.range(0, columns.size()).mapToObj(at -> at < named ? "name" + at : "").toList();
    int cut = 1 + random.nextInt(rows - 1);
    List<byte[]> files = new ArrayList<>();
    for (List<List<String>> part : List.of(table.subList(0, cut), table.subList(cut, rows))) {
      files.add(
          switch (format) {
            case "csv" -> csv(header, part).getBytes(UTF_8);
            case "jsonl" -> part.stream().map(this::jsonLine).collect(joining()).getBytes(UTF_8);
            case "xml" ->
                part.stream()
                    .map(row -> "<row>" + String.join("", row) + "</row>\n")
                    .collect(joining("", "<rows>\n", "</rows>"))
                    .getBytes(UTF_8);
            default -> workbook(header, part);
          });
    }
    return files;
  }

  /** Values of one kind and shape, perhaps of others from some row on, with a few odd ones. */
  private List<String> column(Supplier<UnaryOperator<String>> shapes, boolean full, String absent) {
    Function<Random, String> kind = pick(KINDS);
    UnaryOperator<String> shape = shapes.get();
    int start = full || random.nextBoolean() ? 0 : random.nextInt(rows);
    List<String> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      kind = random.nextInt(3 * rows) == 0 ? pick(KINDS) : kind;
      shape = random.nextInt(rows) == 0 ? shapes.get() : shape;
      String value = random.nextInt(2 * rows) == 0 ? pick(ODD) : kind.apply(random);
      values.add(row < start ? absent : shape.apply(value));
    }
    return values;
  }

  private UnaryOperator<String> shape(String format, String name) {
    return switch (format) {
      case "csv" -> RandomFiles::quoted;
      case "jsonl" -> {
        String form =
            pick(
                List.of(
                    "%s", "%s", "%s", "[%s]", "{\"a\":%s}", "{\"b\":{\"c\":%s}}", "{}", "null"));
        boolean typed = random.nextInt(4) > 0;
        yield value -> "\"" + name + "\":" + form.replace("%s", json(value, typed));
      }
      case "xml" -> {
        String form =
            pick(
                List.of(
                    "<n>%s</n>",
                    "<n>%s</n>",
                    "<n>%s</n>",
                    "<n a='%s'/>",
                    "<n>%s</n><n>1</n>",
                    "<n><a>%s</a></n>",
                    "<n><a>%s</a><a k='2'/></n>",
                    "<n>%s<b>x</b></n>",
                    "%s"));
        yield value ->
            form.replace("<n", "<" + name).replace("</n", "</" + name).replace("%s", value);
      }
      default -> {
        int style = random.nextInt(6);
        yield value -> cell(value, style);
      }
    };
  }

  private String csv(List<String> header, List<List<String>> table) {
    StringBuilder text = new StringBuilder(String.join(";", header) + "\n");
    for (List<String> row : table) {
      text.append(String.join(";", random.nextInt(200) == 0 ? header : row));
      text.append(random.nextInt(200) == 0 ? ";more\n" : "\n");
    }
    return text.toString();
  }

  private static String quoted(String value) {
    boolean plain = value.equals("\"\"") || !(value.contains("\"") || value.contains("\n"));
    return plain ? value : '"' + value.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
  }

  private String jsonLine(List<String> row) {
    String line =
        row.stream().filter(member -> !member.isEmpty()).collect(joining(",", "{", "}\n"));
    return random.nextInt(50) > 0
        ? line
        : line
            + pick(
                List.of(
                    "{\"lost\":\n",
                    "7\n",
                    "{\"twice\":1,\"twice\":2}\n",
                    "{\"half\":\"\\ud800\"}\n"));
  }

  private static String json(String value, boolean typed) {
    return typed && value.matches(NUMBER + "|true|false")
        ? value
        : '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private String cell(String value, int style) {
    if (random.nextInt(100) == 0) {
      return "<c t='e'><v>#N/A</v></c>";
    } else if (style == 1) {
      return "<c s='1'><v>"
          + (45_000 + random.nextInt(90))
          + (random.nextInt(rows) == 0 ? ".5" : "")
          + "</v></c>";
    } else if (style > 0 && value.matches(NUMBER)) {
      return "<c><v>" + (random.nextInt(rows) == 0 ? 1 / 3.0 : value) + "</v></c>";
    }
    return text(value);
  }

  private static String text(String value) {
    return value.isEmpty() ? "<c/>" : "<c t='inlineStr'><is><t>" + value + "</t></is></c>";
  }

  static byte[] workbook(List<String> header, List<List<String>> cells) throws IOException {
    StringBuilder sheet =
        new StringBuilder(
            header.stream().map(RandomFiles::text).collect(joining("", "<row>", "</row>")));
    cells.forEach(row -> sheet.append("<row>").append(String.join("", row)).append("</row>"));
    String links = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    UnaryOperator<String> link =
        type -> "<Relationship Id='%s' Type='%s/%1$s' Target='%1$s.xml'/>".formatted(type, links);
    Map<String, String> parts =
        Map.of(
            "_rels/.rels", "<Relationships>" + link.apply("officeDocument") + "</Relationships>",
            "_rels/officeDocument.xml.rels",
                "<Relationships>"
                    + link.apply("styles")
                    + link.apply("worksheet")
                    + "</Relationships>",
            "officeDocument.xml",
                "<workbook xmlns:r='"
                    + links
                    + "'><sheets><sheet name='a' r:id='worksheet'/></sheets></workbook>",
            "styles.xml",
                "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>",
            "worksheet.xml", "<worksheet><sheetData>" + sheet + "</sheetData></worksheet>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : new TreeMap<>(parts).entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static String day(Random random) {
    return LocalDate.ofEpochDay(19_000 + random.nextInt(900)).toString();
  }

  <T> T pick(List<T> some) {
    return some.get(random.nextInt(some.size()));
  }
}
