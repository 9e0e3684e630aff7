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
            {metrics.status} · {seconds(metrics.seconds)}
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
  const output = useRun(({ run }) => run?.path === path && run.output);
  return output ? (
    <pre>{output}</pre>
  ) : (
    <p className="empty">
      What a run prints to standard output, and what its actions log, shows here.
    </p>
  );
}
