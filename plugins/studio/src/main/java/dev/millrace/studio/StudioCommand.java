package dev.millrace.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.command.Command;
import dev.millrace.api.command.Installation;
import dev.millrace.api.settings.Doc;
import dev.millrace.studio.server.Api;
import dev.millrace.studio.server.Page;
import dev.millrace.studio.server.Server;
import dev.millrace.studio.server.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;

/** Starts the server, and waits for Ctrl-C. */
@ExtensionOf(point = Command.class, name = "studio")
@Doc("Draw, run and watch pipelines and workflows in the browser.")
public final class StudioCommand implements Command {
  private static final int REFUSED = 2;

  @Override
  public int run(List<String> arguments, Installation millrace) {
    return new CommandLine(new Start(millrace))
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(millrace.out(), true, UTF_8))
        .execute(arguments.toArray(String[]::new));
  }

  @CommandLine.Command(
      name = "millrace studio",
      description =
          "Serves the visual editor on this machine. It also takes --plugins DIR and --verbose.")
  private static final class Start implements Callable<Integer> {
    private final Installation millrace;

    @CommandLine.Parameters(
        paramLabel = "DIR",
        arity = "0..1",
        description = "The folder to edit; by default the working directory.")
    Path folder = Path.of("");

    @CommandLine.Option(
        names = "--port",
        paramLabel = "N",
        description = "The port; by default any that is free.")
    int port;

    @CommandLine.Option(
        names = {"-h", "--help"},
        usageHelp = true,
        description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    boolean help;

    Start(Installation millrace) {
      this.millrace = millrace;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
      if (!Page.isBuilt()) {
        return refuse(
            "this build has no studio, since Node was missing; install Node 20.19 or later, and build again with: mvn package -Dquick");
      } else if (!Files.isDirectory(folder)) {
        return refuse(folder + " is not a folder");
      }
      Server server;
      try {
        server =
            new Server(
                port,
                new Api(new Workspace(folder, millrace.translator().foreignEndings()), millrace));
      } catch (BindException | IllegalArgumentException e) {
        return refuse(
            "cannot listen on port "
                + port
                + ": "
                + e.getMessage()
                + "; choose another with --port");
      }
      Runtime.getRuntime().addShutdownHook(new Thread(server::close, "studio stop"));
      System.err.println(
          "Open this address in a browser. Whoever has it can run programs as you. Ctrl-C stops the studio.");
      millrace.out().println(server.address());
      new CountDownLatch(1).await();
      return 0;
    }

    private static int refuse(String message) {
      System.err.println("millrace: " + message);
      return REFUSED;
    }
  }
}
