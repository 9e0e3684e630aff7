package dev.millrace.cli.installation;

import dev.millrace.api.command.NamedConnections;
import dev.millrace.engine.Engine;
import dev.millrace.engine.plugin.PluginFolders;

/** Reads, tests and browses a folder's named connections. */
record LocalNamedConnections(Engine engine, PluginFolders folders) implements NamedConnections {}
