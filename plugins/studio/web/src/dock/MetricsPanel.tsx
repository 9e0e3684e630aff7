import { Gauge } from "lucide-react";
import type { TransformMetrics } from "../api";
import { setCopies } from "../model/edits";
import { apply, useEditor } from "../state/editor";
import { bottleneckOf, useMetrics, useRun } from "../state/run";
import { textOf } from "../yaml/value";
import { MetricsTable } from "./MetricsTable";
import { Throughput } from "./Throughput";

export function MetricsPanel() {
  const metrics = useMetrics((all) => all);
  const gone = useRun((watch) => watch.gone);
  if (!metrics) {
    return (
      <p className="empty">
        {gone
          ? "The studio does not answer. If it was stopped, so was its run; start it again and open its new address."
          : "Run this file to see its rows move."}
      </p>
    );
  }
  const slowest = bottleneckOf(metrics);
  const started = (metrics.transforms ?? metrics.actions ?? []).length > 0;
  return (
    <div className="metrics">
      {metrics.error ? (
        <p className="problem">{metrics.error}</p>
      ) : (
        slowest && <Advice transform={slowest} />
      )}
      {started && (
        <div className="figures">
          <MetricsTable metrics={metrics} />
          {metrics.transforms && <Throughput />}
        </div>
      )}
    </div>
  );
}

function Advice({ transform: { name, advice, advisedCopies } }: { transform: TransformMetrics }) {
  const step = useEditor((editor) => editor.graph?.steps.get(name));
  const copies = textOf(step?.keys.get("copies"));
  const applied = copies === String(advisedCopies);
  return (
    <p className="advice">
      <Gauge size={16} />
      <span>
        <b>{name}</b> is the bottleneck. {advice}
      </span>
      {advisedCopies !== undefined &&
        copies.includes("$") &&
        ` Give ${copies} the value ${advisedCopies}.`}
      {step && advisedCopies !== undefined && !copies.includes("$") && (
        <button disabled={applied} onClick={() => apply(setCopies(name, String(advisedCopies)))}>
          {applied ? "Applied" : `Use ${advisedCopies} copies`}
        </button>
      )}
    </p>
  );
}
