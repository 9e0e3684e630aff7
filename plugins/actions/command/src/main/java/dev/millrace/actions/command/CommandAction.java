package dev.millrace.actions.command;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Mask;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs a program. Its arguments and environment may hold secrets, so no message has them. */
@ActionType("command")
@Doc(
    "Runs a program, with no shell between, and shows what it prints. It fails unless the program's status is 0. See [the rules](actions.md#command).")
public final class CommandAction implements Action<CommandAction.Settings> {
  /** What a shell or Java reports for SIGHUP, SIGINT and SIGTERM. */
  private static final Set<Integer> SIGNALLED = Set.of(129, 130, 143);

  /** Linux starts no program with a variable of 128 KiB, and a character may take three bytes. */
  private static final int LONGEST_VARIABLE = 40_000;

  public record Settings(
      @Doc("A name to look for on the `PATH`, or a path with a `/` in it, such as `./notify.sh`.")
          @Nullable Location program,
      @Doc(
              "In place of `program`: the text of [a script](actions.md#scripts), for `sh` unless it starts with `#!`.")
          @Nullable Argument script,
      @Default("[]") @Doc("Its arguments. Each reaches it as one word, as it is.")
          List<Argument> arguments,
      @Default(".") @Doc("Its working directory. The default is the workflow's folder.")
          Location folder,
      @Default("{}") @Doc("Environment variables, on top of Millrace's own.")
          Map<String, Secret> environment,
      @Default("false") @Doc("Whether the parameters are environment variables too.")
          boolean inherit,
      @Doc("A parameter that gets its standard output, of at most 64 KiB, for later actions.")
          @Nullable String capture,
      @Doc(
              "An earlier action, or `latest`, whose [rows give more arguments](actions.md#arguments-from-rows).")
          @Nullable String rows,
      @Default("[]") @Doc("With `rows`: the fields whose values follow `arguments`, row after row.")
          List<String> fields,
      @Default("false") @Doc("With `rows`: whether it runs once for each, until one fails.")
          boolean eachRow) {
    public Settings {
      if ((program == null) == (script == null)) {
        throw new Refusal("give either program or script");
      } else if (rows == null && (eachRow || !fields.isEmpty())) {
        throw new Refusal("fields and each-row go only with rows");
      } else if (eachRow && capture != null) {
        throw new Refusal("capture", "capture takes the output of one run; leave out each-row");
      }
      environment.forEach(
          (name, value) -> {
            // The JDK's own complaint would quote the value.
            if (!name.matches("[^=\0]+")) {
              throw new Refusal(
                  "environment", "a variable's name cannot be empty or hold =; write NAME: value");
            } else if (value.reveal().contains("\0")) {
              throw new Refusal(name, "the variable " + name + " cannot hold a NUL character");
            }
          });
    }
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    LineageNotes notes = LineageNotes.of(planning);
    notes.hides("runs a program", List.of());
    notes.mayUseAnything();
    String capture = settings.capture();
    planning.willHandOn(
        capture == null ? Handover.NOTHING : new Handover(Map.of(capture, Argument.UNKNOWN), null));
    Location file = settings.program();
    if (file != null && file.text().matches("\\S*/\\S*") && !Files.exists(file.path())) {
      planning.inspecting();
      throw new Absence(file.text(), "there is no file " + file.path());
    }
    Map<String, Argument> parameters = planning.inheritance();
    Map<String, String> environment = new HashMap<>();
    List<Argument> given = new ArrayList<>();
    if (settings.inherit()) {
      parameters.forEach(
          (name, value) -> {
            if (!Script.isUnset(name, value.text())
                && !value.text().contains("\0")
                && value.text().length() < LONGEST_VARIABLE) {
              environment.put(name, value.text());
              given.add(
                  planning.isSecret(name)
                      ? value.from(value.origin().withSecret(value.text()))
                      : value);
            }
          });
    }
    settings.environment().forEach((name, value) -> environment.put(name, value.reveal()));
    Script script =
        settings.script() == null ? null : Script.of(settings.script(), parameters, environment);
    if (settings.script() != null) {
      given.add(settings.script());
    }
    RowArguments rows =
        settings.rows() == null ? null : new RowArguments(settings, planning.rows(settings.rows()));
    return ActionPlan.of(
            context -> {
              List<List<Argument>> runs =
                  rows == null ? List.of(settings.arguments()) : rows.read();
              // A retry leaves out the rows that are done.
              AtomicInteger done = context.acrossAttempts(AtomicInteger.class, AtomicInteger::new);
              for (; done.get() < runs.size(); done.incrementAndGet()) {
                List<Argument> arguments = runs.get(done.get());
                runOnce(
                    settings,
                    new ProgramLauncher(settings, arguments, environment, script),
                    GivenSecrets.of(settings, arguments, given),
                    context);
              }
            })
        .notifying();
  }

  private static void runOnce(
      Settings settings, ProgramLauncher program, Mask mask, ActionContext context)
      throws IOException, InterruptedException {
    String capture = settings.capture();
    if (capture == null) {
      run(program, new MaskedLines(mask, context::log), mask, context);
      return;
    }
    Capture output = new Capture(program.name());
    run(program, output, mask, context);
    String text = output.text();
    // A program such as mktemp prints a path, and one such as a vault's client a secret.
    Origin origin = Origin.ofData(text, Origin.isFile(text)).withSecret(text);
    Argument value = new Argument(text, settings.folder().path()).from(origin);
    context.handOn(new Handover(Map.of(capture, value), null));
  }

  private static void run(
      ProgramLauncher program, OutputStream output, Mask mask, ActionContext context)
      throws IOException, InterruptedException {
    ErrorTail last = new ErrorTail();
    int status;
    try (output;
        program;
        MaskedLines errors = new MaskedLines(mask, last.andThen(context::log));
        ChildProcess running = new ChildProcess(program.start(), output, errors)) {
      status = running.await();
    }
    if (status != 0) {
      // Ctrl-C reaches the program too, and it may end before the engine has heard. Failing at once
      // would start the handlers of a workflow that is being cancelled.
      Thread.sleep(SIGNALLED.contains(status) ? 2000 : 250);
      throw new Failure(program.name() + " ended with status " + status + last.quoted());
    }
  }
}
