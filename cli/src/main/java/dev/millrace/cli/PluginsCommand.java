package dev.millrace.cli;

import dev.millrace.api.Refusal;
import dev.millrace.cli.display.TextTable;
import dev.millrace.cli.reference.Reference;
import dev.millrace.engine.plugin.Listing;
import dev.millrace.engine.plugin.LoadedTransform;
import dev.millrace.engine.plugin.PluginFolders;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the transform types and any jar that cannot be used, or one type's settings.")
final class PluginsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TYPE", arity = "0..1", description = "A transform type.")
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
    TextTable table = new TextTable("<type", "<jar", "<does");
    for (Listing.Usable each : listing.types()) {
      String firstSentence = each.description().replaceFirst("(?<=\\.) \\p{Lu}.*", "");
      table.add(each.type(), each.jar().getFileName().toString(), firstSentence);
    }
    Main.OUT.print(markdown ? Reference.markdown(listing.types()) : table);
    printProblems(listing);
    return listing.problems().isEmpty() ? Main.SUCCEEDED : Main.FAILED;
  }

  static void printProblems(Listing listing) {
    for (Listing.Unusable problem : listing.problems()) {
      System.err.println(problem.jar() + " cannot be used: " + problem.reason());
    }
  }

  private static int describe(String type, PluginFolders folders) {
    try {
      LoadedTransform transform = folders.load(type);
      Main.OUT.print(Reference.text(type, transform.description(), transform.settings()));
      return Main.SUCCEEDED;
    } catch (Refusal e) {
      System.err.println("millrace: " + e.getMessage());
      return Main.REFUSED;
    }
  }
}
