package dev.millrace.hop.files;

import static dev.millrace.hop.files.FileOptions.ifAny;
import static dev.millrace.hop.files.FileOptions.orIfAbsent;
import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.files.reading.Breaks;
import dev.millrace.hop.files.reading.Compression;
import dev.millrace.hop.files.reading.LineFilter;
import dev.millrace.hop.project.Variables;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of a text file input that say which lines count, and how they are divided. */
record LineOptions(
    boolean fixed,
    boolean widthsInBytes,
    Compression compression,
    String encoding,
    String separator,
    String enclosure,
    String escape,
    @Nullable Breaks breaks,
    int headerLines,
    int footerLines,
    int wraps,
    boolean keepsEmptyLines,
    List<LineFilter> filters) {
  private static final String ENCODED = "Base64: ";

  static LineOptions read(Options options) {
    options.off("layout_paged");
    options.ignore("nr_lines_per_page", "nr_lines_doc_header");
    Breaks breaks =
        options.text("format").matches("(?i)dos|unix") ? Breaks.KEPT : Breaks.WITHOUT_CR;
    return new LineOptions(
        options.choice("file/type|file_type", Map.of("", false, "CSV", false, "Fixed", true)),
        options.choice("length", Map.of("", false, "Characters", false, "Bytes", true)),
        options.choice(
            "file/compression|compression",
            Map.of(
                "", Compression.NONE,
                "None", Compression.NONE,
                "GZip", Compression.GZIP,
                "Zip", Compression.ZIP)),
        options.text("encoding"),
        orIfAbsent(options, "separator", ";"),
        orIfAbsent(options, "enclosure", "\""),
        orIfAbsent(options, "escapechar", "\\"),
        options.flag("enclosure_breaks") ? breaks : null,
        count(options, "header", "nr_headerlines", 1),
        count(options, "footer", "nr_footerlines", 0),
        count(options, "line_wrapped", "nr_wraps", 0),
        !options.flag("noempty"),
        options.all("filters/filter").stream().map(LineOptions::filter).toList());
  }

  private static int count(Options options, String flag, String number, int least) {
    int count = Math.max(least, options.integer(number, 1));
    return options.flag(flag) ? count : 0;
  }

  private static LineFilter filter(Options filter) {
    String text = filter.text("filter_string");
    try {
      return new LineFilter(
          text.startsWith(ENCODED)
              ? new String(Base64.getMimeDecoder().decode(text.substring(ENCODED.length())), UTF_8)
              : text,
          filter.integer("filter_position", -1),
          filter.flag("filter_is_positive"),
          filter.flag("filter_is_last_line"));
    } catch (IllegalArgumentException e) {
      throw new Refusal("the filter " + Failure.quote(text) + " is not valid Base64");
    }
  }

  /** Returns them as settings of {@code hop-text-input}. */
  Map<String, Object> settings(List<FileField> fields, Variables variables) {
    Map<String, Object> settings =
        with(
            "compression",
            compression == Compression.NONE ? null : compression,
            "encoding",
            FileOptions.encoding(encoding, variables));
    settings.putAll(
        fixed
            ? with("widths-in-bytes", onlyIf(widthsInBytes))
            : with(
                "separator", variables.fixed(separator),
                "enclosure", ifAny(variables.fixed(enclosure)),
                "escape", ifAny(variables.fixed(escape)),
                "breaks", breaks));
    List<Map<String, Object>> tests =
        filters.stream().map(filter -> settings(filter, variables)).toList();
    settings.putAll(
        with(
            "header-lines", headerLines == 0 ? null : headerLines,
            "footer-lines", footerLines == 0 ? null : footerLines,
            "wraps", wraps == 0 ? null : wraps,
            "keep-empty-lines", onlyIf(keepsEmptyLines),
            "filters", tests.isEmpty() ? null : tests,
            "fields", fields.stream().map(this::slot).toList()));
    return settings;
  }

  private static Map<String, Object> settings(LineFilter filter, Variables variables) {
    return with(
        "text", variables.live(filter.text()),
        "position", filter.position() < 0 ? null : filter.position(),
        "positive", onlyIf(filter.positive()),
        "stop", onlyIf(filter.stop()));
  }

  private Object slot(FileField field) {
    return fixed
        ? with(
            "name", field.name(),
            "position", field.position(),
            "length", field.field().format().length())
        : field.name();
  }
}
