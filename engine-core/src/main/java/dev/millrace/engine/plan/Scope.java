package dev.millrace.engine.plan;

import dev.millrace.api.Planning;
import dev.millrace.engine.definition.Connections;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.plugin.Catalog;
import java.util.Map;

/**
 * What all the transforms of one pipeline share while they plan.
 *
 * @param shared see {@link Planning#shared}
 */
record Scope(
    Catalog catalog, DataFiles files, Connections connections, Map<Object, Object> shared) {}
