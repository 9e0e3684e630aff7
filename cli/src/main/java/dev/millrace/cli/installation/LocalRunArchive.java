package dev.millrace.cli.installation;

import dev.millrace.api.command.RunArchive;
import dev.millrace.engine.Engine;
import dev.millrace.engine.plugin.PluginFolders;

/** Tells of past runs, and of schedules. */
record LocalRunArchive(Engine engine, PluginFolders folders) implements RunArchive {}
