package dev.millrace.cli.display;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.api.profile.ColumnProfile.Frequency;
import dev.millrace.api.profile.ColumnProfile.Misfit;
import dev.millrace.api.profile.ColumnProfile.NarrowerType;
import dev.millrace.api.profile.ColumnProfile.ValueRange;
import dev.millrace.engine.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A profile, for a person to read. */
public final class ProfileText {
  private static final int LONGEST = 30;

  private ProfileText() {}

  public static String of(Profile profile) {
    List<ColumnProfile> columns = profile.table().columns();
    long bad = profile.errorCount();
    String title =
        some(profile.table().rows(), "row")
            + ", "
            + some(columns.size(), "column")
            + (bad == 0 ? "" : ", and " + some(bad, "bad row"))
            + profile.part().map(path -> " (rows: " + TerminalText.escaped(path) + ")").orElse("")
            + "\n";
    return Stream.of(
            title, summary(columns), commonest(columns), narrower(columns), errors(profile))
        .filter(section -> !section.isEmpty())
        .collect(joining("\n"));
  }

  private static String summary(List<ColumnProfile> columns) {
    TextTable table = new TextTable("<column", "<type", ">nulls", ">distinct", "<min", "<max", "<");
    for (ColumnProfile column : columns) {
      ValueRange range = column.range();
      table.add(
          name(column),
          column.field().type().toString(),
          Figures.count(column.nulls()),
          column.distinctIsExact() ? Figures.count(column.distinct()) : estimate(column.distinct()),
          range == null ? "" : brief(range.min()),
          range == null ? "" : brief(range.max()),
          order(column));
    }
    return columns.isEmpty() ? "" : table.toString();
  }

  private static String estimate(long count) {
    return "about "
        + Figures.count(new BigDecimal(count, new MathContext(3, RoundingMode.DOWN)).longValue());
  }

  private static String order(ColumnProfile column) {
    ValueRange range = column.range();
    if (range == null) {
      return column.narrower().isEmpty() ? "" : "(the order is in doubt)";
    } else if (range.order() != column.field().type()) {
      return "(as " + range.order() + ")";
    }
    boolean startsAsNumber = !range.max().isEmpty() && Character.isDigit(range.max().charAt(0));
    return range.order() == Type.TEXT && (startsAsNumber || column.field().doubt() != null)
        ? "(in the order of text)"
        : "";
  }

  private static String commonest(List<ColumnProfile> columns) {
    TextTable table = new TextTable("<column", "<commonest values");
    List<ColumnProfile> shown =
        columns.stream().filter(each -> !each.commonest().isEmpty()).toList();
    for (ColumnProfile column : shown) {
      table.add(
          name(column),
          column.commonest().stream().map(ProfileText::frequency).collect(joining(", ")));
    }
    return shown.isEmpty() ? "" : table.toString();
  }

  private static String frequency(Frequency each) {
    return "%s (%s%s)"
        .formatted(
            brief(each.value()),
            Figures.count(each.count()),
            each.isExact() ? "" : " to " + Figures.count(each.most()));
  }

  private static String narrower(List<ColumnProfile> columns) {
    StringBuilder text = new StringBuilder();
    for (ColumnProfile column : columns) {
      for (NarrowerType type : column.narrower()) {
        text.append(name(column)).append(" would be ").append(type.type());
        if (!type.settings().isEmpty() || type.alternative() != null) {
          text.append(" with ").append(settings(type.settings()));
        }
        if (type.alternative() != null) {
          text.append(", or as well with ").append(settings(type.alternative()));
        }
        text.append(
            type.misfits() == 0 ? "\n" : ", but for " + some(type.misfits(), "value") + ":\n");
        text.append(misfits(type));
      }
    }
    return text.toString();
  }

  private static String settings(Map<String, Object> settings) {
    List<String> each = new ArrayList<>();
    settings.forEach(
        (name, value) ->
            each.add(
                name
                    + " "
                    + (value instanceof String text
                        ? TerminalText.quoted(text)
                        : TerminalText.escaped(value.toString()))));
    return each.isEmpty() ? "a decimal point" : String.join(" and ", each);
  }

  private static String misfits(NarrowerType type) {
    TextTable table = new TextTable("<value", ">count", "<first seen", "<why");
    long others = type.misfits();
    for (Misfit each : type.examples()) {
      String place =
          each.line() == null
              ? "row " + each.row()
              : each.file() == null ? "line " + each.line() : each.file() + ":" + each.line();
      table.add(
          brief(each.value()),
          Figures.count(each.count()),
          TerminalText.escaped(place),
          TerminalText.escaped(each.reason()));
      others -= each.count();
    }
    if (others > 0) {
      table.add("(others)", Figures.count(others));
    }
    return type.misfits() == 0 ? "" : table.toString().indent(2);
  }

  private static String errors(Profile profile) {
    StringBuilder text = new StringBuilder();
    for (Profile.Errors errors : profile.errors()) {
      text.append(TerminalText.escaped(errors.transform()))
          .append(" rejected ")
          .append(some(errors.count(), "row"))
          .append(errors.count() > errors.examples().size() ? ", such as:\n" : ":\n");
      for (Profile.ErrorExample each : errors.examples()) {
        String place = each.file() == null ? "" : each.file() + ":" + each.line() + ": ";
        text.append("  ").append(TerminalText.escaped(place + each.cause())).append('\n');
        text.append("    ").append(TerminalText.escaped(cut(each.text(), 100))).append('\n');
      }
    }
    return text.toString();
  }

  private static String name(ColumnProfile column) {
    return TerminalText.value(cut(column.field().name(), 100));
  }

  private static String brief(String value) {
    return TerminalText.value(cut(value, LONGEST));
  }

  private static String cut(String text, int longest) {
    return text.codePointCount(0, text.length()) <= longest
        ? text
        : text.substring(0, text.offsetByCodePoints(0, longest - 1)) + "…";
  }

  private static String some(long count, String noun) {
    return Figures.count(count) + " " + noun + (count == 1 ? "" : "s");
  }
}
