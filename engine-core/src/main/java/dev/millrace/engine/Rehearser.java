package dev.millrace.engine;

import dev.millrace.api.data.Field;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.plan.Boundary;
import dev.millrace.engine.plan.Family;
import dev.millrace.engine.plan.Foresight;
import dev.millrace.engine.plan.Planner;
import dev.millrace.engine.plan.Preview;
import dev.millrace.engine.rehearsal.Rehearsal;
import dev.millrace.engine.rehearsal.Rehearsed;
import dev.millrace.engine.rehearsal.Rewrite;
import dev.millrace.engine.yaml.Problems;
import java.util.List;
import java.util.Map;

/** Plans and runs a pipeline as a test has asked. */
final class Rehearser {
  private Rehearser() {}

  static Rehearsed run(Source source, Options options, Rehearsal rehearsal, Problems problems) {
    PipelineDefinition real = source.define(options.parameters, null, problems);
    problems.refuseIfAny();
    Rewrite rewrite = new Rewrite(real, rehearsal, statedFields(source, options), problems);
    problems.refuseIfAny();
    Draft draft = new Draft(source, options, null, false, new Family());
    try {
      Planner.Outcome outcome =
          draft.plan(rewrite.definition(), source.catalog().with(rewrite.types()), null, "1");
      problems.refuseIfAny();
      return new Rehearsed(
          draft.pipeline(Preview.dry(outcome.transforms()), true, null).run(), rewrite.kept());
    } finally {
      draft.discard();
    }
  }

  /** Plans the real transforms with no look at any file or table. */
  private static Map<String, List<Field>> statedFields(Source source, Options options) {
    Foresight blind = Foresight.of(Foresight.Patience.ALL);
    blind.changes().addAnything();
    Planner.Outcome outcome =
        new Draft(source, options, Boundary.UNKNOWN_ROWS, false, new Family())
            .foresee(source.define(options.parameters, null, new Problems()), blind);
    return outcome.fields();
  }
}
