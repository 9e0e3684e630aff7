package dev.millrace.cli.installation;

import dev.millrace.api.command.DataBrowser;
import dev.millrace.engine.Engine;
import dev.millrace.engine.plugin.PluginFolders;

/** Tells what a data file or a table holds. */
record LocalDataBrowser(Engine engine, PluginFolders folders) implements DataBrowser {}
