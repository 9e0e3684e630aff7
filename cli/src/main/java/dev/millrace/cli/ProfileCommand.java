package dev.millrace.cli;

import dev.millrace.cli.data.DataReader;
import dev.millrace.cli.data.DataRequest;
import dev.millrace.cli.data.StarterPipeline;
import dev.millrace.cli.display.ProfileJson;
import dev.millrace.cli.display.ProfileText;
import dev.millrace.cli.display.TerminalText;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.plugin.PluginFolders;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Describe the columns of a data file, a table or a transform. Nothing is written.")
final class ProfileCommand implements Callable<Integer> {
  private static final int MOST_COMMONEST = 100;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many of each column's commonest values; by default ${DEFAULT-VALUE}.")
  private int top = 5;

  @Option(
      names = "--pipeline",
      description = "Print a pipeline that reads the data, with its fields filled in.")
  private boolean printsPipeline;

  @Option(names = "--format", paramLabel = "text|json", description = "By default text.")
  private String format = "text";

  @Mixin private RowsOptions source = new RowsOptions();
  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() throws IOException {
    if (top < 0 || top > MOST_COMMONEST) {
      throw RowsOptions.mistake("--top must be from 0 to " + MOST_COMMONEST);
    } else if (!List.of("text", "json").contains(format)) {
      throw RowsOptions.mistake("--format takes text or json");
    }
    try (PluginFolders folders = plugins.folders()) {
      Engine engine = new Engine(folders);
      Options options = pipeline.options();
      Optional<DataRequest> request = source.data(engine);
      if (request.isPresent()) {
        try (DataReader data =
            new DataReader(request.get(), folders, options, pipeline.temporaryFolder())) {
          if (printsPipeline) {
            data.keepPipe();
          }
          return show(data.profile(top), options, data);
        }
      } else if (printsPipeline) {
        throw RowsOptions.mistake("--pipeline is for data, and this is a pipeline already");
      }
      Profile.Request wanted = new Profile.Request(top);
      return show(engine.profile(source.file(), options, source.output(), wanted), options, null);
    }
  }

  private int show(Profile profile, Options options, @Nullable DataReader data) {
    if (profile.failure().isPresent()) {
      return PreviewCommand.fail(profile.failure().get(), options, data, plugins);
    }
    String yaml = printsPipeline && data != null ? StarterPipeline.of(data, profile) : null;
    if (format.equals("json")) {
      // JSON itself lets some control characters through.
      String json = MaskedJson.of(ProfileJson.of(profile, yaml), options.secrets());
      Main.OUT.print(TerminalText.escaped(json.strip()) + "\n");
    } else {
      Main.OUT.print(options.secrets().withoutNamed(yaml == null ? ProfileText.of(profile) : yaml));
    }
    if (data != null && yaml != null) {
      StarterPipeline.warning(data, profile).forEach(System.err::println);
    } else if (data != null) {
      for (String line : data.advice(profile)) {
        (format.equals("json") ? System.err : Main.OUT).print(line + "\n");
      }
    }
    if (data != null && data.mayWrapRows(profile)) {
      System.err.println(
          "The file is one row. If one of its lists holds the rows, name that after the file.");
    }
    return Main.SUCCEEDED;
  }
}
