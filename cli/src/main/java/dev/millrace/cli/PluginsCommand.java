package dev.millrace.cli;

import dev.millrace.api.Refusal;
import dev.millrace.api.index.IndexEntry;
import dev.millrace.cli.display.TextTable;
import dev.millrace.cli.reference.Reference;
import dev.millrace.engine.plugin.Listing;
import dev.millrace.engine.plugin.PluginFolders;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the types of transforms and actions, and any jar that cannot be used, or one type's settings.")
final class PluginsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TYPE", arity = "0..1", description = "A type of transform or action.")
  private @Nullable String type;

  @Option(names = "--markdown", description = "Print every type with its settings, as a page.")
  private boolean markdown;

  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    try (PluginFolders folders = plugins.folders()) {
      return type == null ? list(folders.list()) : describe(type, folders);
    }
  }

  private int list(Listing listing) {
    Main.OUT.print(
        markdown
            ? Reference.markdown(listing)
            : table("transform", listing.transforms()) + "\n" + table("action", listing.actions()));
    printProblems(listing);
    return listing.problems().isEmpty() ? Main.SUCCEEDED : Main.FAILED;
  }

  private static TextTable table(String kind, List<Listing.Usable> types) {
    TextTable table = new TextTable("<" + kind, "<jar", "<does");
    for (Listing.Usable each : types) {
      String firstSentence = each.description().replaceFirst("(?<=\\.) \\p{Lu}.*", "");
      table.add(each.type(), each.jar().getFileName().toString(), firstSentence);
    }
    return table;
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
