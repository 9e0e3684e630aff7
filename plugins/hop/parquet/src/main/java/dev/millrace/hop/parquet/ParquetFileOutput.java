package dev.millrace.hop.parquet;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.output.TimeInName;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes Parquet files with the column types that Hop gives them, and passes the rows on. */
@ExtensionOf(point = TransformTranslator.class, name = "parquetfileoutput")
public final class ParquetFileOutput implements TransformTranslator {
  /** A native compression, and what Hop adds to the name for it. */
  private record PageCodec(String setting, String ending) {}

  private static final PageCodec NONE = new PageCodec("none", "");

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.FILES);
    // These change how the same rows are laid out in the file.
    options.ignore(
        "filename_create_parent_folders",
        "version",
        "row_group_size",
        "data_page_size",
        "dictionary_page_size");
    boolean numbersCopies = options.flag("filename_include_copy");
    if (!numbersCopies) {
      traits.copiesAreOne();
    }
    Map<String, String> columns = new LinkedHashMap<>();
    for (Options field : options.all("fields/field")) {
      String source = field.required("source_field");
      if (columns.put(field.text("target_field", source), source) != null) {
        throw new Refusal(
            "two columns are named " + Failure.quote(field.text("target_field", source)));
      }
    }
    String own = options.text("filename_datetime_format", "yyyyMMdd-HHmmss");
    return new Writing(
        options.required("filename_base"),
        (options.flag("filename_include_date") ? "-yyyyMMdd" : "")
            + (options.flag("filename_include_time") ? "-HHmmss" : "")
            + (options.flag("filename_include_datetime") ? "-" + own : ""),
        numbersCopies,
        options.flag("filename_include_split"),
        options.text("filename_split_size"),
        options.text("filename_ext"),
        options.flag("filename_compression_before_extension"),
        options.choice(
            "compression_codec",
            Map.of(
                "", NONE,
                "UNCOMPRESSED", NONE,
                "SNAPPY", new PageCodec("snappy", ".snappy"),
                "GZIP", new PageCodec("gzip", ".gz"),
                "ZSTD", new PageCodec("zstd", ".zstd"),
                "LZ4_RAW", new PageCodec("lz4-raw", ".lz4raw"))),
        columns);
  }

  /**
   * One such transform.
   *
   * @param stamp the mask in which the time of the run is added, or empty text
   * @param listed the field for each column; none for all the fields
   */
  private record Writing(
      String base,
      String stamp,
      boolean numbersCopies,
      boolean numbersFiles,
      String rowsEach,
      String extension,
      boolean codecFirst,
      PageCodec codec,
      Map<String, String> listed)
      implements Recipe {

    @Override
    public void build(Flow flow) {
      Rows input = flow.input();
      Map<String, String> columns = new LinkedHashMap<>(listed);
      if (columns.isEmpty()) {
        input.names().forEach(name -> columns.put(name, name));
      }
      List<String> taken = new ArrayList<>(input.names());
      taken.addAll(columns.keySet());
      Map<HopField, String> values = new LinkedHashMap<>();
      Map<HopField, String> written = new LinkedHashMap<>();
      columns.forEach(
          (column, source) -> {
            HopField field = input.field(source);
            String value = stored(field, input);
            String name =
                value.equals(field.sql()) ? field.name() : claim(column + " stored", taken);
            if (!name.equals(field.name())) {
              values.put(field.named(name), value);
            }
            written.put(field.named(column), name);
          });

      Variables variables = flow.variables();
      Rows rows = input;
      Map<String, String> parts = new LinkedHashMap<>();
      StringBuilder name =
          new StringBuilder(
              TimeInName.of(variables.fixed(stamp), flow.site(), claim("hop_time", taken), parts));
      if (numbersCopies) {
        String copy = variables.fixed("${Internal.Transform.CopyNr}");
        name.append(copy.length() < 2 ? "-0" : "-").append(copy);
      }
      long most = numbersFiles ? variables.fixedLimit(rowsEach) : 0;
      if (most > 0) {
        String row = claim("hop_row", taken);
        String part = claim("hop_part", taken);
        rows = rows.then("sequence", with("field", row, "start", 0));
        parts.put(part, Sql.call("hop_text", Sql.name(row) + " // " + most + " + 1", "'0000'"));
        name.append("-{").append(part).append('}');
      } else if (numbersFiles) {
        name.append("-0001");
      }
      parts.forEach(
          (part, value) -> {
            values.put(new HopField(part, HopType.STRING), value);
            written.put(new HopField(part, HopType.STRING), part);
          });
      String ending =
          variables.fixed(extension).isEmpty() ? ".parquet" : "." + variables.fixed(extension);
      name.append(codecFirst ? codec.ending() + ending : ending + codec.ending());
      rows.calculate(values)
          .select(written)
          .then(
              "parquet-output",
              with(
                  "file",
                  Live.of(variables.path(base), name),
                  "split-by",
                  parts.isEmpty() ? null : List.copyOf(parts.keySet()),
                  "fields",
                  parts.isEmpty() ? null : List.copyOf(columns.keySet()),
                  "compression",
                  codec.setting(),
                  "time-unit",
                  "milliseconds",
                  "write-empty",
                  false));
      flow.give(input);
    }

    private static String claim(String wanted, List<String> taken) {
      String name = Rows.freeName(wanted, taken);
      taken.add(name);
      return name;
    }

    /** Hop stores a time as an instant in milliseconds, a big number as text, and no empty text. */
    private static String stored(HopField field, Rows input) {
      return switch (field.type()) {
        case DATE, TIMESTAMP ->
            Sql.call("date_trunc", "'millisecond'", field.sql()) + " at time zone 'UTC'";
        case BIGNUMBER -> field.asText();
        case INTERNET_ADDRESS -> throw new Unsupported("writing an Internet Address to Parquet");
        default -> input.mayBeEmpty(field) ? Sql.call("nullif", field.sql(), "''") : field.sql();
      };
    }
  }
}
