import { useState, type KeyboardEvent, type MouseEvent, type ReactNode } from "react";
import { count } from "../model/words";
import { go } from "./address";
import type { Mark } from "./api";
import { duration, moment, percent, type Span } from "./time";

interface Props {
  label: string;
  marks: readonly Mark[];
  span: Span;
  /** Whether a mark stretches to its end, and is not a point at its start. */
  bars?: boolean;
  children: ReactNode;
}

function describe({ from, status, runs, mean }: Mark): string {
  const figures = mean
    ? `${duration(mean.seconds)}, ${count(mean.read)} read, ${count(mean.written)} written`
    : "";
  const one = status === "succeeded" ? "all succeeded" : `at least one ${status}`;
  return runs === 1
    ? `${moment(from)} ${status}\n${figures}`.trim()
    : `${count(runs)} runs from ${moment(from)}, ${one}\n${figures && `On average ${figures}`}`.trim();
}

/** The area of a chart. The pointer or the arrow keys pick a mark, and a click or Enter opens it. */
export function Plot({ label, marks, span, bars, children }: Props) {
  const [picked, pick] = useState<number>();
  const last = marks.length - 1;
  const index = Math.min(picked ?? last, last);
  const mark = marks[index];
  const x = mark ? percent(mark.from, span) : 0;

  function nearest({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    const at = span.from + ((clientX - left) / width) * (span.to - span.from);
    const gaps = marks.map(({ from, to }) => Math.max(from - at, at - (bars ? to : from), 0));
    return gaps.lastIndexOf(Math.min(...gaps));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      pick(Math.max(0, Math.min(last, next)));
    } else if (event.key === "Enter") {
      go({ run: mark?.id });
    }
  }

  return (
    <div
      className="plot"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={index}
      aria-valuetext={mark && describe(mark)}
      onKeyDown={onKeyDown}
      onPointerMove={(event) => pick(nearest(event))}
      onClick={(event) => go({ run: marks[nearest(event)]?.id })}
    >
      <svg aria-hidden>
        {children}
        <line className="cursor" x1={`${x}%`} x2={`${x}%`} y2="100%" />
      </svg>
      {mark && (
        <output style={{ left: `${x}%`, translate: `${-x}%` }} aria-hidden>
          {describe(mark)}
        </output>
      )}
    </div>
  );
}
