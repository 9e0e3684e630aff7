import { seconds } from "../model/words";
import { useCheck } from "../state/check";
import { useEditor } from "../state/editor";
import { useMetrics, useOutdated, useRun } from "../state/run";
import { useView, type Tab } from "../state/view";
import { MetricsPanel } from "./MetricsPanel";
import { PreviewPanel } from "./PreviewPanel";
import { ProblemsPanel } from "./ProblemsPanel";

const PANELS = {
  Metrics: MetricsPanel,
  Problems: ProblemsPanel,
  Preview: PreviewPanel,
  Output: OutputPanel,
};

export function Dock() {
  const tab = useView((view) => view.tab);
  const problems = useCheck((check) => check.plan?.problems.length ?? 0);
  const metrics = useMetrics((all) => all);
  const outdated = useOutdated();
  const environment = useRun(({ run }) => run?.environment);
  const Panel = PANELS[tab];
  return (
    <section className="dock">
      <div className="tabs" role="tablist">
        {(Object.keys(PANELS) as Tab[]).map((each) => (
          <button
            key={each}
            role="tab"
            aria-selected={each === tab}
            onClick={() => useView.setState({ tab: each })}
          >
            {each}{" "}
            {each === "Problems" && problems > 0 && <span className="count">{problems}</span>}
          </button>
        ))}
        {metrics && (
          <span className={`status ${metrics.status}`} data-testid="status">
            {metrics.status}
            {environment && ` in ${environment}`} · {seconds(metrics.seconds)}
            {outdated && <span className="quiet"> · before your edits</span>}
          </span>
        )}
      </div>
      <div className="panel" role="tabpanel" aria-label={tab}>
        <Panel />
      </div>
    </section>
  );
}

function OutputPanel() {
  const path = useEditor((editor) => editor.path);
  const run = useRun((watch) => (watch.run?.path === path ? watch.run : undefined));
  if (!run?.output && !run?.log) {
    return <p className="empty">What a run prints to standard output, and its log, show here.</p>;
  }
  return Object.entries({ "Standard output": run.output, Log: run.log }).map(
    ([title, text]) =>
      text && (
        <section key={title} className="printed" aria-label={title}>
          <h3>{title}</h3>
          <pre>{text}</pre>
        </section>
      ),
  );
}
