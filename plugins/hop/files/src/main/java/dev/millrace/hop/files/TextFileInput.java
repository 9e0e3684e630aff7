package dev.millrace.hop.files;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads lines of separated values or fixed widths, from a list of files or those in its input. */
@ExtensionOf(point = TransformTranslator.class, name = "textfileinput2")
public class TextFileInput implements TransformTranslator {
  /** The type that it replaced has the same options. */
  @ExtensionOf(point = TransformTranslator.class, name = "textfileinput")
  public static final class Older extends TextFileInput {}

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    options.ignore("add_to_result_filenames");
    boolean accepts = options.flag("accept_filenames");
    String source = options.text("accept_transform_name|accept_stepname");
    String field = options.text("accept_field");
    boolean passes = options.flag("passing_through_fields");
    return new Reading(
        FileList.read(options),
        accepts ? new Feed(source.isEmpty() ? "" : traits.readsApart(source), field, passes) : null,
        LineOptions.read(options),
        FileField.Listing.read(options),
        options.flag("prependFileName"),
        TrailingFields.read(options),
        options.flag("null_if_not_enclosed"),
        options.flag("date_format_lenient", true),
        options.text("date_format_locale", "en_US"),
        options.text("limit"));
  }

  /** The rows that name the files. */
  private record Feed(String source, String field, boolean passes) {
    Rows rows(Flow flow) {
      return source.isEmpty() ? flow.input() : flow.from(source);
    }
  }

  private record Reading(
      FileList files,
      @Nullable Feed feed,
      LineOptions lines,
      FileField.Listing listing,
      boolean prefixes,
      TrailingFields added,
      boolean keepsEmpty,
      boolean lenient,
      String locale,
      String limit)
      implements Recipe {

    @Override
    public void build(Flow flow) {
      Variables variables = flow.variables();
      List<HopField> passed = feed != null && feed.passes() ? feed.rows(flow).fields() : List.of();
      List<String> names = new ArrayList<>(passed.stream().map(HopField::name).toList());
      List<FileField> fields =
          listing.distinct(variables, prefix(flow), names).stream().map(this::dated).toList();
      fields.forEach(field -> names.add(field.name()));
      TrailingFields.Named extra = added.named(names, variables);

      Map<String, Object> conversion =
          with("blank-is-null", true, "keep-empty", onlyIf(keepsEmpty));
      if (fields.stream().anyMatch(field -> field.field().type().isTime())) {
        conversion.putAll(
            with("lenient", onlyIf(lenient), "locale", locale.equals("en_US") ? null : locale));
      }
      conversion.putAll(extra.errors());
      Rows rows = FileField.converted(texts(flow, fields, extra.facts()), fields, conversion);
      long most = variables.fixedLimit(limit);
      if (most > 0) {
        // Hop counts the header too.
        rows = rows.then("limit", with("rows", Math.max(1, most - lines.headerLines())));
      }
      if (!extra.number().isEmpty()) {
        rows = rows.then("sequence", with("field", extra.number()));
      }
      extra.fields().forEach(field -> names.add(field.name()));
      flow.give(rows.describe(extra.fields()).keep(names));
    }

    private FileField dated(FileField each) {
      HopField field = each.field();
      Format format =
          field.format().with("lenient", String.valueOf(lenient)).with("locale", locale);
      return field.type().isTime() ? each.with(field.with(format)) : each;
    }

    /** Returns the first file's name, without its ending, if the fields' names start with it. */
    private String prefix(Flow flow) {
      if (!prefixes || !listing.schema().isEmpty() || files.entries().isEmpty()) {
        return "";
      }
      Variables variables = flow.variables();
      Stream<Path> found = files.entries().stream().flatMap(entry -> filesOf(entry, variables));
      boolean sorts = files.entries().stream().anyMatch(entry -> !entry.mask().isEmpty());
      Path file =
          (sorts ? found.sorted(Comparator.comparing(Path::toString)) : found)
              .findFirst()
              .orElse(Path.of(variables.fixed(files.entries().get(0).name())));
      return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "") + "_";
    }

    private static Stream<Path> filesOf(FileList.Entry entry, Variables variables) {
      String mask = variables.fixed(entry.mask());
      if (!mask.isEmpty()) {
        FileScheme.checkLocal(variables.peek(entry.name()));
      }
      Path start = variables.peekPath(entry.name());
      Location below = new Location(entry.subfolders() ? "**" : "*", start);
      FileSelection masks = FileSelection.of(mask, variables.fixed(entry.exclude()), false);
      try {
        return Files.isDirectory(start)
            ? below.matches().stream()
                .filter(file -> masks.takes(String.valueOf(file.getFileName())))
            : Stream.of(start).filter(Files::exists);
      } catch (IOException e) {
        throw new Refusal("cannot list " + start + ": " + e.getMessage());
      }
    }

    private Rows texts(Flow flow, List<FileField> fields, Map<String, FileDetail> facts) {
      Map<String, Object> settings =
          feed == null
              ? with("search", wanted().settings(flow.variables()))
              : with(
                  "file-field", feed.rows(flow).field(feed.field()).name(),
                  "pass-through", onlyIf(feed.passes()));
      settings.putAll(lines.settings(fields, flow.variables()));
      settings.putAll(with("facts", facts.isEmpty() ? null : facts));
      Rows rows =
          feed == null
              ? flow.source("hop-text-input", settings)
              : feed.rows(flow).then("hop-text-input", settings);
      return rows.key("copies", "auto");
    }

    /** Where errors are ignored, so is a missing file. */
    private FileList wanted() {
      return new FileList(
          files.entries().stream()
              .map(
                  entry ->
                      new FileList.Entry(
                          entry.name(),
                          entry.mask(),
                          entry.exclude(),
                          entry.required() && !added.ignoresErrors(),
                          entry.subfolders()))
              .toList());
    }
  }
}
