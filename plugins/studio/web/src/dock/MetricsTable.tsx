import { ChevronDown, ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { ActionMetrics, Counts, Metrics, TransformMetrics } from "../api";
import { count, seconds, short } from "../model/words";
import { IconButton } from "../parts/IconButton";
import { moved, useRun } from "../state/run";

const MOST_CAUSES = 5;

export function MetricsTable({ metrics }: { metrics: Metrics }) {
  return (
    <div className="scroll">
      <table className="grid steps">
        <thead>
          <tr>
            <th>{metrics.actions ? "Action" : "Transform"}</th>
            {["Read", "Written", "Errors", "Rows/s"].map((title) => (
              <th key={title} className="figure">
                {title}
              </th>
            ))}
            <th className="queue">Queue</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody>
          <Rows metrics={metrics} depth={0} />
        </tbody>
      </table>
    </div>
  );
}

function Rows({ metrics, depth }: { metrics: Metrics; depth: number }) {
  return (
    <>
      {metrics.transforms?.map((each) => (
        <TransformRows key={each.name} transform={each} run={metrics} depth={depth} />
      ))}
      {metrics.actions?.map((each, index) => (
        <ActionRows key={index} action={each} depth={depth} told={metrics.error} />
      ))}
    </>
  );
}

function Title({
  depth,
  fold,
  name,
  children,
}: {
  depth: number;
  fold?: { name: string; open: boolean; toggle(): void };
  name?: string;
  children: ReactNode;
}) {
  return (
    <th scope="row" title={name} style={{ paddingLeft: 26 + 16 * depth }}>
      {fold && (
        <IconButton
          icon={fold.open ? ChevronDown : ChevronRight}
          label={fold.name}
          aria-expanded={fold.open}
          onClick={fold.toggle}
        />
      )}
      {children}
    </th>
  );
}

function Figures({ counts, speed }: { counts: Counts; speed: number }) {
  return (
    <>
      <td className="figure">{count(counts.read)}</td>
      <td className="figure">{count(counts.written)}</td>
      <td className={counts.errors > 0 ? "figure failed" : "figure quiet"}>
        {count(counts.errors)}
      </td>
      <td className="figure">{Number.isFinite(speed) ? short(speed) : ""}</td>
    </>
  );
}

function TransformRows({
  transform,
  run,
  depth,
}: {
  transform: TransformMetrics;
  run: Metrics;
  depth: number;
}) {
  const [open, setOpen] = useState(false);
  const { name, copies, queueFill, state } = transform;
  const earlier = useRun(({ moments }) => moments.at(-3));
  const before = run.status === "running" && depth === 0 && earlier ? earlier : undefined;
  const speed =
    (moved(transform) - (before?.rows.get(name) ?? 0)) / (run.seconds - (before?.seconds ?? 0));
  return (
    <>
      <tr data-transform={name}>
        <Title
          depth={depth}
          name={name}
          fold={
            copies.length > 1
              ? { name: `Copies of ${name}`, open, toggle: () => setOpen(!open) }
              : undefined
          }
        >
          {name} {copies.length > 1 && <span className="quiet">x{copies.length}</span>}
        </Title>
        <Figures counts={transform} speed={Math.max(0, speed)} />
        <td className="queue">
          {queueFill !== undefined && (
            <meter value={queueFill} title={`${Math.round(100 * queueFill)}% full`} />
          )}
        </td>
        <td className={state}>{state}</td>
      </tr>
      {open &&
        copies.map((copy, index) => (
          <tr key={index} className="minor">
            <Title depth={depth + 1}>copy {index + 1}</Title>
            <Figures counts={copy} speed={moved(copy) / run.seconds} />
            <td className="queue" />
            <td>busy {seconds(copy.busySeconds)}</td>
          </tr>
        ))}
    </>
  );
}

/** A loop or a retry may succeed in spite of some of its runs. */
function causesOf({ error, runs }: ActionMetrics): string[] {
  return error
    ? [error]
    : [...new Set(runs.flatMap((run) => run.error ?? []))].slice(0, MOST_CAUSES);
}

/** `told` is the failure that is shown above the action already. */
function ActionRows({
  action,
  depth,
  told,
}: {
  action: ActionMetrics;
  depth: number;
  told?: string;
}) {
  const [open, setOpen] = useState(true);
  const last = action.runs.at(-1);
  return (
    <>
      <tr data-action={action.name}>
        <Title
          depth={depth}
          name={action.name}
          fold={last && { name: `Inside ${action.name}`, open, toggle: () => setOpen(!open) }}
        >
          <b>{action.name}</b>
        </Title>
        <td colSpan={4} className="figure quiet">
          {seconds(action.seconds)}
          {action.attempts > 1 && `, ${action.attempts} attempts`}
        </td>
        <td className="queue" />
        <td className={action.status}>{action.status}</td>
      </tr>
      {causesOf(action)
        .filter((cause) => !told?.includes(cause))
        .map((cause) => (
          <tr key={cause} className="cause">
            <td colSpan={7} style={{ paddingLeft: 26 + 16 * depth }}>
              {cause}
            </td>
          </tr>
        ))}
      {open && last && <Rows metrics={last} depth={depth + 1} />}
    </>
  );
}
