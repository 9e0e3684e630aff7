package dev.millrace.engine.run;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Task;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.flow.Limits;
import dev.millrace.engine.plan.Family;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run needs besides its plan.
 *
 * @param files the pipeline's, which the run closes at its end
 * @param dryRun see {@link Context#isDryRun}
 * @param parent the run that this one is inside, and commits with
 */
public record RunSetup(
    Limits limits,
    Path temporaryFolder,
    DataFiles files,
    boolean dryRun,
    Family family,
    List<Task> beforeChildren,
    NestedRuns nested,
    NestedRuns.@Nullable Parent parent) {}
