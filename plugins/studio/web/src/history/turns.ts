import type { Called, Outcome } from "./api";

/** An action, or a run of a file inside one. */
export interface Turn {
  key: string;
  name: string;
  /** The names that lead to it, its own too. */
  path: string[];
  started: number;
  outcome: Outcome;
  attempts?: number;
  called?: Called;
  inside: Turn[];
}

const ID_TIME_DIGITS = 12;

function nameOf({ file, parameters = {} }: Called): string {
  const given = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  return [file.replace(/^.*[/\\]/, ""), ...given].join(" ");
}

/** Returns a workflow's actions. One whose start was not recorded follows the one before it. */
export function turnsOf(workflow: Outcome, start: number, outer?: Turn): Turn[] {
  let clock = start;
  return (workflow.actions ?? []).map((action, index) => {
    const started = action.startedMillis ?? clock;
    clock = started + 1000 * action.seconds;
    const turn = { ...within(outer, index, action.name), started, outcome: action };
    const inside = action.runs.map((called, at): Turn => {
      const own = called.id
        ? parseInt(called.id.slice(0, ID_TIME_DIGITS), 16)
        : called.actions?.[0]?.startedMillis;
      const run = {
        ...within(turn, at, nameOf(called)),
        started: Math.max(started, own ?? started),
        outcome: called,
        called,
      };
      return { ...run, inside: turnsOf(called, run.started, run) };
    });
    return { ...turn, attempts: action.attempts, inside };
  });
}

function within(outer: Pick<Turn, "key" | "path"> | undefined, index: number, name: string) {
  return {
    key: `${outer?.key ?? ""}/${index}`,
    name,
    path: [...(outer?.path ?? []), name],
    inside: [],
  };
}

export function flatten(turns: readonly Turn[]): Turn[] {
  return turns.flatMap((turn) => [turn, ...flatten(turn.inside)]);
}
