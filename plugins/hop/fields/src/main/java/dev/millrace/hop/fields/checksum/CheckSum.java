package dev.millrace.hop.fields.checksum;

import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.fields.JavaText;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Adds a checksum of some fields, of which those that are null are left out. */
@ExtensionOf(point = TransformTranslator.class, name = "checksum")
public final class CheckSum implements TransformTranslator {
  private enum Form {
    STRING,
    HEXADECIMAL,
    BINARY
  }

  private static final Set<String> WHOLE = Set.of("hop_crc32", "hop_adler32");
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "", "hop_crc32",
          "CRC32", "hop_crc32",
          "ADLER32", "hop_adler32",
          "MD5", "md5",
          "SHA-1", "sha1",
          "SHA-256", "sha256",
          "SHA-384", "hop_sha384",
          "SHA-512", "sha512");
  private static final Map<String, Form> FORMS =
      Map.of(
          "", Form.STRING,
          "string", Form.STRING,
          "hexadecimal", Form.HEXADECIMAL,
          "binary", Form.BINARY);

  @Override
  public Recipe read(Options options, Traits traits) {
    options.off("compatibilityMode", "oldChecksumBehaviour");
    String function = options.choice("checksumtype", FUNCTIONS);
    Form form = options.choice("resultType", FORMS);
    String target = options.text("resultfieldName");
    String separator = options.text("separator");
    String prefix = options.text("prefix");
    String suffix = options.text("suffix");
    List<String> names =
        options.all("fields/field").stream().map(field -> field.text("name")).toList();
    return flow -> {
      Rows input = flow.input();
      Variables variables = flow.variables();
      List<HopField> fields =
          names.isEmpty() ? input.fields() : names.stream().map(input::field).toList();
      String sum =
          call(
              function,
              content(
                  fields,
                  variables.fixed(prefix),
                  variables.fixed(separator),
                  variables.fixed(suffix)));
      HopType type = form == Form.BINARY ? HopType.BINARY : HopType.STRING;
      if (WHOLE.contains(function)) {
        type = HopType.INTEGER;
      } else if (form != Form.HEXADECIMAL) {
        sum = form == Form.BINARY ? call("unhex", sum) : call("hop_octets", call("unhex", sum));
      }
      Sheet sheet = new Sheet(input);
      sheet.add(new HopField(variables.fixed(target), type), sum);
      flow.give(sheet.rows());
    };
  }

  /** Returns what is summed, which is null if there is nothing. */
  private static String content(
      List<HopField> fields, String prefix, String separator, String suffix) {
    if (fields.isEmpty()) {
      throw new Refusal("its rows have no fields to sum");
    }
    // Only text can be joined with a separator, so bytes go by way of their digits.
    boolean binary = fields.stream().anyMatch(field -> field.type() == HopType.BINARY);
    UnaryOperator<String> part = value -> binary ? call("hex", value) : value;
    String values =
        fields.stream()
            .map(field -> field.type() == HopType.BINARY ? field.sql() : JavaText.of(field))
            .map(part)
            .collect(joining(", "));
    String joined = call("concat_ws", part.apply(Sql.text(separator)), values);
    if (!prefix.isEmpty() || !suffix.isEmpty()) {
      joined = call("concat", part.apply(Sql.text(prefix)), joined, part.apply(Sql.text(suffix)));
    } else if (fields.size() == 1) {
      joined = values;
    } else {
      String nothing =
          fields.stream().map(field -> field.sql() + " is null").collect(joining(" and "));
      joined = call("if", nothing, "null", joined);
    }
    return binary ? call("unhex", joined) : joined;
  }
}
