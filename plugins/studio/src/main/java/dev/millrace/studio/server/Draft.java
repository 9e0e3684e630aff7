package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.needed;

import dev.millrace.api.command.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file as it stands in the page.
 *
 * @param text absent for what is on disk
 * @param connect whether the user has asked for its databases and servers to be reached
 */
record Draft(
    @Nullable String path,
    @Nullable String text,
    @Nullable Map<String, String> parameters,
    @Nullable String environment,
    @Nullable Boolean connect) {

  Subject in(Workspace workspace) throws IOException {
    Path file = workspace.locate(needed(path));
    return new Subject(
        file,
        workspace.isForeign(file) ? null : text,
        needed(parameters),
        environment,
        Boolean.TRUE.equals(connect));
  }
}
