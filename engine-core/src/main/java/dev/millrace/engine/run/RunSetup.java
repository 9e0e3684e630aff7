package dev.millrace.engine.run;

import dev.millrace.api.run.Context;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.flow.Limits;
import java.nio.file.Path;

/**
 * What a run needs besides its plan.
 *
 * @param files the pipeline's, which the run closes at its end
 * @param dryRun see {@link Context#isDryRun}
 */
public record RunSetup(Limits limits, Path temporaryFolder, DataFiles files, boolean dryRun) {}
