import { CircleAlert, Info } from "lucide-react";
import type { Problem } from "../api";
import { showLine } from "../panels/Source";
import { useCheck } from "../state/check";
import { select, useView } from "../state/view";

export function ProblemsPanel() {
  const { plan, problems } = useCheck();
  if (!plan || plan.problems.length + plan.notices.length === 0) {
    return <p className="empty">{plan ? "No problems." : "Checking…"}</p>;
  }
  function follow({ own, line }: Problem): void {
    const steps = [...problems]
      .filter(([, found]) => own && found.some((each) => each.line === line))
      .map(([name]) => name);
    select(steps);
    if (own && (steps.length === 0 || useView.getState().mode === "YAML")) {
      showLine(line);
    }
  }
  return (
    <div className="problems">
      {plan.problems.map((problem, index) => (
        <button key={index} className="row" onClick={() => follow(problem)}>
          <CircleAlert size={15} className="failed" />
          <span>{problem.message}</span>
          <small>{(problem.own ? "line " : `${problem.file}:`) + problem.line}</small>
        </button>
      ))}
      {plan.notices.map((notice) => (
        <div key={notice} className="row">
          <Info size={15} className="quiet" />
          <span>{notice}</span>
        </div>
      ))}
    </div>
  );
}
