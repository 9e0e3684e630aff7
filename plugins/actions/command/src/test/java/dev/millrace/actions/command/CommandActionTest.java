package dev.millrace.actions.command;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class CommandActionTest extends ActionContract {
  private static ActionCase command(String settings) {
    return ActionCase.of(new CommandAction(), settings);
  }

  private static ActionCase shell(String script, String more) {
    return command("{program: sh, arguments: [-c, '%s'], %s}".formatted(script, more));
  }

  private static ActionCase afterRows(String settings) {
    return command("{program: echo, arguments: n, rows: give, " + settings + "}")
        .givenFile(
            "give.yaml",
            """
            transforms:
              rows: {type: grid, with: {fields: {a: text, b: integer}, rows: [[$x, 1], ['*', null]]}}
              out: {type: rows-output, from: rows}
            """)
        .after("give: {type: pipeline, with: {file: give.yaml}}");
  }

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        command("{program: printf, arguments: ['%s|', 'a b', '', '$HOME; *', 007]}")
            .expectMessage("a b||$HOME; *|007|"),
        shell("echo out; echo err >&2", "").expectMessage("out").expectMessage("err"),
        shell("cat; echo input ended", "").expectMessage("input ended"),
        shell("cat a", "").givenFile("a", "top").expectMessage("top"),
        shell("cat a", "folder: sub").givenFile("sub/a", "below").expectMessage("below"),
        shell("echo \"$WORD\"; echo", "environment: {WORD: a b}, capture: SAID")
            .expectValue("SAID", "a b"),
        shell("seq 9 >&2; exit 3", "")
            .expectFailure("sh ended with status 3:\n    5\n    6\n    7\n    8\n    9"),
        command("{program: 'yes', capture: ALL}").expectFailure("more than the 64 KiB"),
        command("{program: printf, arguments: '\\377', capture: X}").expectFailure("not UTF-8"),
        command("{program: sh, folder: none}").expectFailure("there is no folder none"),
        afterRows("fields: a").expectMessage("n $x *"),
        afterRows("fields: a, each-row: true").expectMessage("n $x").expectMessage("n *"),
        afterRows("fields: [a, b]").expectFailure("\"b\" is null"),
        command("program: ./none").expectFailure("there is no file ./none"),
        command("program: job.sh").givenFile("job.sh", "").expectFailure("write ./job.sh"),
        command("program: ./job.sh").givenFile("job.sh", "").expectFailure("not executable"),
        command("program: echo hush").expectFailure("cannot start echo ...: program is one word"),
        command("{program: sleep, arguments: 600}").expectToWait());
  }
}
