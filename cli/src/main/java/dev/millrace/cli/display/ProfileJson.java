package dev.millrace.cli.display;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.api.profile.ColumnProfile.Frequency;
import dev.millrace.api.profile.ColumnProfile.Misfit;
import dev.millrace.api.profile.ColumnProfile.NarrowerType;
import dev.millrace.api.profile.ColumnProfile.ValueRange;
import dev.millrace.engine.Profile;
import dev.millrace.engine.metrics.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A profile, for a program to read. */
public final class ProfileJson {
  private static final int VERSION = 1;

  private ProfileJson() {}

  /** Returns one line, with the pipeline that reads the data if there is one. */
  public static String of(Profile profile, @Nullable String pipeline) {
    return Json.of(tree(profile, pipeline));
  }

  /** Like {@link #of}, for a part of other JSON. */
  public static Map<String, Object> tree(Profile profile, @Nullable String pipeline) {
    return object(
        "version", VERSION,
        "rows", profile.table().rows(),
        "rowsPath", profile.part().orElse(null),
        "badRows", profile.errorCount(),
        "columns", profile.table().columns().stream().map(ProfileJson::column).toList(),
        "errors", profile.errors().stream().map(ProfileJson::errors).toList(),
        "pipeline", pipeline);
  }

  private static Map<String, Object> column(ColumnProfile column) {
    ValueRange range = column.range();
    return object(
        "name", column.field().name(),
        "type", column.field().type(),
        "nulls", column.nulls(),
        "distinct", object("count", column.distinct(), "exact", column.distinctIsExact()),
        "range",
            range == null
                ? null
                : object("min", range.min(), "max", range.max(), "as", range.order()),
        "commonest", column.commonest().stream().map(ProfileJson::frequency).toList(),
        "narrower", column.narrower().stream().map(ProfileJson::narrower).toList());
  }

  private static Map<String, Object> frequency(Frequency each) {
    return object(
        "value", each.value(),
        "count", each.count(),
        "exact", each.isExact(),
        "atMost", each.isExact() ? null : each.most());
  }

  private static Map<String, Object> narrower(NarrowerType type) {
    return object(
        "type", type.type(),
        "settings", type.settings(),
        "alternative", type.alternative(),
        "misfits", type.misfits(),
        "examples", type.examples().stream().map(ProfileJson::misfit).toList());
  }

  private static Map<String, Object> misfit(Misfit each) {
    return object(
        "value", each.value(),
        "count", each.count(),
        "reason", each.reason(),
        "row", each.row(),
        "file", each.file(),
        "line", each.line());
  }

  private static Map<String, Object> errors(Profile.Errors errors) {
    return object(
        "transform", errors.transform(),
        "count", errors.count(),
        "examples", errors.examples().stream().map(ProfileJson::error).toList());
  }

  private static Map<String, Object> error(Profile.ErrorExample each) {
    return object(
        "file", each.file(), "line", each.line(), "text", each.text(), "error", each.cause());
  }
}
