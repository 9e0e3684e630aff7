import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../model/words";
import type { RunRecord } from "./api";
import { Datasets, Log, Rejected, Values } from "./Details";
import { Card, Link, nameOf, Problem, Status, timeTaken } from "./parts";
import { RunPicture } from "./RunPicture";
import { Actions, Transforms } from "./Steps";
import { moment, ZONE } from "./time";
import { flatten, turnsOf } from "./turns";
import { usePolled } from "./usePolled";

const MOST_REJECTS = 20;

const WITHOUT_COUNTS = new Map([
  ["running", "It is still going. Its counts come when it ends."],
  ["killed", "Its process went without a word, so it has no counts, and may lack its last lines."],
  ["refused", "It did not start, for a mistake in its files or parameters."],
]);

const isRunning = ({ status }: RunRecord) => status === "running";

export function OneRun({ id }: { id: string }) {
  const { answer: run, problem } = usePolled("history-run", { id }, isRunning);
  return (
    <>
      <header className="heading">
        <Link to={{ run: "" }}>
          <ArrowLeft size={15} /> Runs
        </Link>
        {run && (
          <>
            <h2>{nameOf(run)}</h2>
            <Status of={run.status} />
          </>
        )}
      </header>
      <Problem text={problem} />
      {run && <Record run={run} />}
    </>
  );
}

function Record({ run }: { run: RunRecord }) {
  const { metrics, picture, status, action, unreadable } = run;
  const turns = metrics ? turnsOf(metrics, run.started) : [];
  const rejects = [{ path: [], outcome: metrics }, ...flatten(turns)].flatMap(({ path, outcome }) =>
    (outcome?.rejects ?? []).map((each) => ({ step: [...path, each.transform].join(" > "), each })),
  );
  const remark = unreadable ? `No more is known, since ${unreadable}.` : WITHOUT_COUNTS.get(status);
  const reached = picture?.steps.find(({ name }) => `${action ?? ""} > `.startsWith(`${name} > `));
  return (
    <>
      <Facts run={run} />
      {remark && <p className="remark">{remark}</p>}
      {run.error && (
        <pre className="problem" tabIndex={0} role="group" aria-label="Error">
          {run.error}
        </pre>
      )}
      {picture && (
        <Card title="Picture" note="as the file was when it ran">
          <RunPicture
            picture={picture}
            outcome={metrics}
            reached={reached && { name: reached.name, status }}
          />
          {!!metrics?.transforms?.length && <Transforms transforms={metrics.transforms} />}
        </Card>
      )}
      {turns.length > 0 && <Actions turns={turns} omitted={metrics?.omitted} />}
      {rejects.length > MOST_REJECTS && (
        <p className="remark">
          {count(rejects.length - MOST_REJECTS)} earlier steps rejected rows too. To see them:{" "}
          <code>millrace history {run.id} --format json</code>
        </p>
      )}
      {rejects.slice(-MOST_REJECTS).map(({ step, each }, index) => (
        <Rejected key={index} step={step} rejects={each} />
      ))}
      {!unreadable && <Log run={run} />}
      <Datasets run={run} />
      <Values run={run} />
    </>
  );
}

function Facts({ run }: { run: RunRecord }) {
  const link = (id: string | undefined) => id && <Link to={{ run: id }}>{id}</Link>;
  const facts: [string, ReactNode][] = [
    [`Started (${ZONE})`, moment(run.started)],
    [isRunning(run) ? "So far" : "Took", timeTaken(run)],
    ["Rows read", run.rowsRead !== undefined && count(run.rowsRead)],
    ["Rows written", run.rowsWritten !== undefined && count(run.rowsWritten)],
    ["At action", run.action],
    ["File", run.job && run.file],
    ["Environment", run.environment],
    ["Continues", link(run.continues)],
    ["Continued by", link(run.continuedBy)],
    ["Run", run.id],
  ];
  return (
    <dl className="card facts">
      {facts.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
