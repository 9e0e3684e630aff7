package dev.millrace.hop.workflows;

import dev.millrace.api.call.Reach;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One action of a Hop workflow, with the enabled hops that leave it. */
final class HopAction {
  record Hop(HopAction to, boolean unconditional, boolean onSuccess) {}

  final Options options;
  final String name;
  final String description;
  final boolean parallel;
  final List<Hop> hops = new ArrayList<>();
  List<ActionTranslator.NativeAction> steps = List.of();
  long timeoutMillis;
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
    effects.timeout(0);
    steps =
        translator instanceof Effects.Translator telling
            ? telling.translate(options, site, effects)
            : translator.translate(options, site);
    timeoutMillis = effects.timeoutMillis;
    steps.forEach(step -> step.sets().forEach(name -> effects.sets(name, Reach.ROOT)));
    options.refuseUnread();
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
