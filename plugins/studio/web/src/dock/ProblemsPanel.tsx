import { CircleAlert, Info } from "lucide-react";
import { useCheck } from "../state/check";
import { select } from "../state/view";

export function ProblemsPanel() {
  const { plan, problems } = useCheck();
  if (!plan || plan.problems.length + plan.notices.length === 0) {
    return <p className="empty">{plan ? "No problems." : "Checking…"}</p>;
  }
  const stepAt = (line: number) =>
    [...problems]
      .filter(([, found]) => found.some((each) => each.line === line))
      .map(([name]) => name);
  return (
    <div className="problems">
      {plan.problems.map(({ file, line, message, own }, index) => (
        <button key={index} className="row" onClick={() => select(own ? stepAt(line) : [])}>
          <CircleAlert size={15} className="failed" />
          <span>{message}</span>
          <small>{own ? `line ${line}` : `${file}:${line}`}</small>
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
