package dev.millrace.hop.workflows;

import dev.millrace.api.call.Reach;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One action of a Hop workflow, with the enabled hops that leave it. */
final class HopAction {
  record Hop(HopAction to, boolean unconditional, boolean onSuccess) {}

  final Options options;
  final String name;
  final String description;
  final boolean parallel;
  final List<Hop> hops = new ArrayList<>();

  /** The actions whose enabled hops lead to it. */
  final List<HopAction> before = new ArrayList<>();

  List<ActionTranslator.NativeAction> steps = List.of();

  /** The variables that it sets, and the files that it runs. */
  Set<String> sets = Set.of();

  List<String> calls = List.of();
  long timeoutMillis;
  Effects.@Nullable Loop loop;
  private final String type;

  HopAction(Options options) {
    this.options = options;
    name = options.text("name");
    description = options.text("description");
    parallel = options.flag("parallel");
    type =
        options.text("type").equals("SPECIAL") && options.flag("dummy")
            ? "DUMMY"
            : options.text("type");
    options.ignore("xloc", "yloc", "nr", "draw", "attributes", "attributes_hac", "attributes_kjc");
  }

  void read(Site site, Effects effects) {
    ActionTranslator translator = site.translator(ActionTranslator.class, options.text("type"));
    effects.startAction();
    int callsBefore = effects.files.size();
    steps =
        translator instanceof Effects.Translator telling
            ? telling.translate(options, site, effects)
            : translator.translate(options, site);
    timeoutMillis = effects.timeoutMillis;
    loop = effects.loop;
    steps.forEach(step -> step.sets().forEach(name -> effects.sets(name, Reach.ROOT)));
    calls = List.copyOf(effects.files.subList(callsBefore, effects.files.size()));
    sets = new LinkedHashSet<>(effects.setByAction);
    options.refuseUnread();
  }

  /** Returns whether its own settings use a variable. */
  boolean mentions(String variable) {
    String name = Pattern.quote(variable);
    Pattern use = Pattern.compile("\\$\\{" + name + "}|concat\\((.*, )?:" + name + "[,)]");
    return steps.stream()
        .anyMatch(step -> use.matcher(String.valueOf(Live.written(step.with()))).find());
  }

  /**
   * Returns what Hop runs in turn after a result. After a start or a dummy it heeds no condition's
   * hop.
   */
  List<HopAction> next(boolean succeeded) {
    boolean evaluates = !is("SPECIAL", "DUMMY");
    return is("ABORT")
        ? List.of()
        : hops.stream()
            .filter(hop -> hop.unconditional() || (evaluates && hop.onSuccess() == succeeded))
            .map(Hop::to)
            .toList();
  }

  /** Returns all that may run straight after it. */
  List<HopAction> following() {
    return Stream.concat(next(true).stream(), canFail() ? next(false).stream() : Stream.empty())
        .toList();
  }

  /** Returns the Joins that fail if it does. */
  List<HopAction> joinsThatNeedIt() {
    return hops.stream()
        .filter(hop -> hop.to().is("JOIN") && hop.onSuccess() && !hop.unconditional())
        .map(Hop::to)
        .toList();
  }

  /** Returns whether Hop takes its false result for an answer, and no error. */
  boolean isTest() {
    return is("SIMPLE_EVAL", "EVAL", "EVAL_TABLE_CONTENT", "EVAL_FILES_METRICS", "TABLE_EXISTS")
        || is("FILE_EXISTS", "FILES_EXIST", "FILE_COMPARE", "FOLDER_IS_EMPTY");
  }

  boolean is(String... types) {
    return Stream.of(types).anyMatch(type::equalsIgnoreCase);
  }

  /** Returns whether it can fail in a way that hops can follow. */
  boolean canFail() {
    return !is("SPECIAL", "DUMMY", "SUCCESS") && !keepsErrors();
  }

  /** Returns whether an error before it still counts after it. Any other action wipes that out. */
  boolean keepsErrors() {
    return is("WRITE_TO_LOG", "DELAY", "ABORT");
  }
}
