import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import { count } from "../model/words";
import { IconButton } from "../parts/IconButton";
import type { Transform } from "./api";
import { Axis, Card, Problem, Rules, Status, Table } from "./parts";
import { RunPicture } from "./RunPicture";
import { duration, durationTicks, exactly, percent, type Span, type Tick } from "./time";
import { flatten, type Turn } from "./turns";

/** A longer loop starts folded. */
const MOST_UNFOLDED = 8;

export function Transforms({ transforms }: { transforms: readonly Transform[] }) {
  return (
    <Table
      titles={["Transform", "State", ">Read", ">Written", ">Rejected", ">Copies", ">Busy", ""]}
    >
      {transforms.map(({ name, state, read, written, errors, copies, advice }) => (
        <tr key={name}>
          <td title={name}>
            <div className="clipped">{name}</div>
          </td>
          <td>
            <Status of={state} />
          </td>
          <td className="figure">{count(read)}</td>
          <td className="figure">{count(written)}</td>
          <td className={errors > 0 ? "figure failed" : "figure quiet"}>{count(errors)}</td>
          <td className="figure">{copies.length}</td>
          <td className="figure">
            {duration(copies.reduce((sum, { busySeconds }) => sum + busySeconds, 0))}
          </td>
          <td className="rest quiet" title={advice}>
            {advice}
          </td>
        </tr>
      ))}
    </Table>
  );
}

interface Scale {
  span: Span;
  ticks: Tick[];
  picked: Turn | undefined;
  pick(key: string): void;
}

/** A workflow's actions on a time axis, and below them the pipeline that is picked. */
export function Actions({ turns, omitted }: { turns: readonly Turn[]; omitted?: number }) {
  const [key, pick] = useState<string>();
  const pipelines = flatten(turns).filter(({ called }) => called?.picture);
  const picked =
    pipelines.find((turn) => turn.key === key) ??
    pipelines.findLast(({ outcome }) => outcome.status === "failed") ??
    pipelines[0];
  const from = turns[0]?.started ?? 0;
  const end = Math.max(...turns.map(({ started, outcome }) => started + 1000 * outcome.seconds));
  const ticks = durationTicks((end - from) / 1000, 5).map(({ at, label }) => ({
    at: from + 1000 * at,
    label,
  }));
  const span = { from, to: ticks.at(-1)?.at ?? end };
  return (
    <>
      <Card title="Actions" note={omitted && `${count(omitted)} turns of a loop are left out`}>
        <div className="turns">
          {turns.map((turn) => (
            <Row key={turn.key} turn={turn} scale={{ span, ticks, picked, pick }} />
          ))}
          <Axis ticks={ticks} span={span} />
        </div>
      </Card>
      {picked?.called?.picture && (
        <Card title="Pipeline" note={picked.path.join(" > ")}>
          <RunPicture picture={picked.called.picture} outcome={picked.outcome} />
          <Problem text={picked.outcome.error} />
          <Transforms transforms={picked.outcome.transforms ?? []} />
        </Card>
      )}
    </>
  );
}

function Row({ turn, scale }: { turn: Turn; scale: Scale }) {
  const { key, name, path, started, outcome, attempts = 1, called, inside } = turn;
  const [open, setOpen] = useState(inside.length <= MOST_UNFOLDED);
  const indent = { paddingLeft: 22 + 14 * (path.length - 1) };
  const x = percent(started, scale.span);
  const width = percent(started + 1000 * outcome.seconds, scale.span) - x;
  return (
    <>
      <div className="turn" data-turn={name} aria-current={key === scale.picked?.key}>
        <span style={indent} title={name}>
          {inside.length > 0 && (
            <IconButton
              icon={open ? ChevronDown : ChevronRight}
              label={`Inside ${name}`}
              aria-expanded={open}
              onClick={() => setOpen(!open)}
            />
          )}
          {called?.picture ? (
            <button className="link" onClick={() => scale.pick(key)}>
              {name}
            </button>
          ) : (
            <b>{name}</b>
          )}
          {attempts > 1 && <small> {attempts} attempts</small>}
        </span>
        <Status of={outcome.status} />
        <span className="figure">{duration(outcome.seconds)}</span>
        <svg role="img" aria-label={`Started ${exactly(started)}`}>
          <title>{`Started ${exactly(started)}`}</title>
          <Rules ticks={scale.ticks} span={scale.span} />
          <rect
            y={5}
            height={14}
            rx={2}
            className={called ? "bar inner" : "bar"}
            data-status={outcome.status}
            x={`${x}%`}
            width={`${Math.max(0.5, width)}%`}
          />
        </svg>
      </div>
      {!called && outcome.error && (
        <p className={outcome.status} style={indent}>
          {outcome.error}
        </p>
      )}
      {open && inside.map((each) => <Row key={each.key} turn={each} scale={scale} />)}
      {open && outcome.omitted && (
        <p className="quiet" style={indent}>
          {count(outcome.omitted)} more turns before the last are left out
        </p>
      )}
    </>
  );
}
