package dev.millrace.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(description = "Print a completion script for bash and zsh: source <(millrace completion)")
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    Main.OUT.print(AutoComplete.bash("millrace", Main.commandLine("")));
  }
}
