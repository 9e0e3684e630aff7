package dev.millrace.cli;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.TranslatedNames;
import dev.millrace.api.index.IndexEntry;
import dev.millrace.cli.display.TextTable;
import dev.millrace.cli.reference.Reference;
import dev.millrace.engine.plugin.Listing;
import dev.millrace.engine.plugin.PluginFolders;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the jars, what they add and any that cannot be used, or one type's settings.")
final class PluginsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TYPE", arity = "0..1", description = "A type of transform or action.")
  private @Nullable String type;

  @Option(names = "--markdown", description = "Print every type with its settings, as a page.")
  private boolean markdown;

  @Option(names = "--all", description = "Also list the types and functions for Hop's files.")
  private boolean all;

  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    try (PluginFolders folders = plugins.folders()) {
      return type == null ? list(folders.list()) : describe(type, folders);
    }
  }

  private int list(Listing listing) {
    Main.OUT.print(markdown ? Reference.markdown(listing) : tables(listing));
    printProblems(listing);
    return listing.problems().isEmpty() ? Main.SUCCEEDED : Main.FAILED;
  }

  /** Returns a table for each kind of extension, and one of the jars. */
  private String tables(Listing listing) {
    Map<String, TextTable> kinds = new LinkedHashMap<>();
    for (Listing.Extension each : listing.extensions()) {
      // A command is for users to type, whatever its name.
      if (!all && TranslatedNames.includes(each.name()) && !noun(each.kind()).equals("command")) {
        continue;
      }
      String firstSentence = each.description().replaceFirst("(?<=\\.) \\p{Lu}.*", "");
      kinds
          .computeIfAbsent(each.kind(), kind -> new TextTable("<" + noun(kind), "<jar", "<does"))
          .add(each.name(), each.jar().getFileName().toString(), firstSentence);
    }
    TextTable jars = new TextTable("<jar", "<id", "<version", "<folder");
    for (Listing.Jar jar : listing.jars()) {
      Path path = jar.path();
      jars.add(
          path.getFileName().toString(), jar.id(), jar.version(), String.valueOf(path.getParent()));
    }
    return kinds.values().stream().map(table -> table + "\n").collect(joining()) + jars;
  }

  /** Returns "expression function" for the extension point {@code a.b.ExpressionFunction}. */
  private static String noun(String kind) {
    return kind.replaceFirst(".*[.$]", "")
        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ")
        .toLowerCase(Locale.ROOT);
  }

  static void printProblems(Listing listing) {
    for (Listing.Unusable problem : listing.problems()) {
      System.err.println(problem.jar() + " cannot be used: " + problem.reason());
    }
  }

  private static int describe(String type, PluginFolders folders) {
    try {
      boolean action = folders.isClaimed(IndexEntry.ACTION, type);
      if (!action || folders.isClaimed(IndexEntry.TRANSFORM, type)) {
        Main.OUT.print(Reference.text(type, folders.transform(type)) + (action ? "\n" : ""));
      }
      if (action) {
        Main.OUT.print(Reference.text(type + ", an action", folders.action(type)));
      }
      return Main.SUCCEEDED;
    } catch (Refusal e) {
      System.err.println("millrace: " + e.getMessage());
      return Main.REFUSED;
    }
  }
}
