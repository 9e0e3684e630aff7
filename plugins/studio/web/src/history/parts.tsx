import type { ReactNode } from "react";
import { go, hrefOf, type Address } from "./address";
import type { Summary } from "./api";
import { duration, percent, type Span, type Tick } from "./time";

export function Card(props: { title: string; note?: ReactNode; children: ReactNode }) {
  return (
    <section className="card" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        <small>{props.note}</small>
      </header>
      {props.children}
    </section>
  );
}

/** Takes the titles of its columns. Those of figures start with ">". */
export function Table({ titles, children }: { titles: string[]; children: ReactNode }) {
  return (
    <div className="scroll">
      <table className="grid">
        <thead>
          <tr>
            {titles.map((title) => (
              <th key={title} className={title.startsWith(">") ? "figure" : undefined}>
                {title.replace(/^>/, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Link({ to, children }: { to: Address; children: ReactNode }) {
  return (
    <a
      href={hrefOf(to)}
      onClick={(event) => {
        if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
          event.preventDefault();
          go(to);
        }
      }}
    >
      {children}
    </a>
  );
}

export function Status({ of }: { of: string }) {
  return (
    <span className="outcome" data-status={of}>
      {of}
    </span>
  );
}

export function Problem({ text }: { text: string | undefined }) {
  return (
    text && (
      <p className="problem" role="alert">
        {text}
      </p>
    )
  );
}

export function Axis({ ticks, span }: { ticks: Tick[]; span: Span }) {
  return (
    <svg className="axis" aria-hidden>
      {ticks.map(({ at, label }) => (
        <text key={at} x={`${percent(at, span)}%`} y={14}>
          {label}
        </text>
      ))}
    </svg>
  );
}

export function Rules({ ticks, span }: { ticks: Tick[]; span: Span }) {
  return ticks.map(({ at }) => {
    const x = `${percent(at, span)}%`;
    return <line key={at} className="rule" x1={x} x2={x} y2="100%" />;
  });
}

export function nameOf({ job, file }: { job?: string; file?: string }): string {
  return job ?? (file || "Damaged record");
}

export function timeTaken({ started, ended }: Summary): string {
  return ended === undefined ? "" : duration(Math.max(0, ended - started) / 1000);
}
