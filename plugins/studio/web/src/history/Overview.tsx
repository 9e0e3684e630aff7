import { count } from "../model/words";
import { filter, go, useAddress } from "./address";
import type { History, Listing } from "./api";
import { Charts } from "./Charts";
import { Card, Link, nameOf, Problem, Status, Table, timeTaken } from "./parts";
import { Schedules } from "./Schedules";
import { moment, ZONE } from "./time";
import { usePolled } from "./usePolled";

const PERIODS = [
  { name: "1h", title: "Last hour", hours: 1 },
  { name: "24h", title: "Last 24 hours", hours: 24 },
  { name: "7d", title: "Last 7 days", hours: 7 * 24 },
  { name: "30d", title: "Last 30 days", hours: 30 * 24 },
  { name: "all", title: "All time", hours: undefined },
];
const USUAL_PERIOD = "7d";
const STATUSES = ["running", "succeeded", "failed", "refused", "cancelled", "killed", "unknown"];
const UNSUCCESSFUL = STATUSES.slice(2).join();

export function Overview() {
  const { job, file, status, period = USUAL_PERIOD, skip } = useAddress();
  const skipped = Math.max(0, Number(skip) | 0);
  const { answer, problem } = usePolled<History>("history", {
    job,
    file,
    statuses: status?.split(","),
    hours: PERIODS.find(({ name }) => name === period)?.hours,
    skip: skipped,
  });
  const listing = answer && "runs" in answer ? answer : undefined;
  return (
    <>
      <header className="heading">
        <h2>Runs</h2>
        <small>Times are in {ZONE}</small>
        {listing && <Filters listing={listing} />}
      </header>
      <Problem text={problem ?? (answer && "problem" in answer ? answer.problem : undefined)} />
      <Schedules jobs={listing?.jobs ?? []} />
      {answer && "off" in answer && (
        <p className="card nothing">
          The history is off, since <code>MILLRACE_HISTORY</code> is <code>off</code>. Start again
          without that to keep a record of each run.
        </p>
      )}
      {listing?.total === 0 && (
        <p className="card nothing">
          {job || file || status
            ? "No run passes these filters."
            : period === "all"
              ? "No file of this folder has run yet. Each run will show here."
              : "No file of this folder has run in this period. Each run will show here."}{" "}
          {(job || file || status || period !== "all") && (
            <Link to={{ job: "", file: "", status: "", period: "all", skip: "" }}>
              Show all runs
            </Link>
          )}
        </p>
      )}
      {listing && listing.total > 0 && (
        <>
          <Charts timeline={listing.timeline} />
          <RunList listing={listing} skipped={skipped} />
        </>
      )}
    </>
  );
}

function Filters({ listing: { jobs, files, counts } }: { listing: Listing }) {
  const { job, file, status = "", period = USUAL_PERIOD } = useAddress();
  const options = (kind: string, names: (string | undefined)[]) =>
    [...new Set(names)].toSorted().map(
      (name) =>
        name && (
          <option key={name} value={`${kind}:${name}`}>
            {name}
          </option>
        ),
    );
  const counted = (statuses: string) =>
    count(statuses.split(",").reduce((sum, each) => sum + (counts[each] ?? 0), 0));
  return (
    <div className="filters">
      <select
        aria-label="Job or file"
        value={job ? `job:${job}` : file ? `file:${file}` : ""}
        onChange={({ target: { value } }) => {
          const [, kind = "job", name] = /^(\w+):(.*)/s.exec(value) ?? [];
          filter({ job: "", file: "", [kind]: name });
        }}
      >
        <option value="">All jobs and files</option>
        {(job || jobs.length > 0) && (
          <optgroup label="Jobs">{options("job", [job, ...jobs.map((run) => run.job)])}</optgroup>
        )}
        <optgroup label="Files">{options("file", [file, ...files])}</optgroup>
      </select>
      <select
        aria-label="Status"
        value={status}
        onChange={({ target }) => filter({ status: target.value })}
      >
        <option value="">Any status</option>
        <option value={UNSUCCESSFUL}>did not succeed ({counted(UNSUCCESSFUL)})</option>
        {STATUSES.map((each) => (
          <option key={each} value={each}>
            {each} ({counted(each)})
          </option>
        ))}
      </select>
      <select
        aria-label="Period"
        value={period}
        onChange={({ target }) => filter({ period: target.value })}
      >
        {PERIODS.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

function RunList({ listing, skipped }: { listing: Listing; skipped: number }) {
  const { runs, total, pageSize, counts } = listing;
  const turnTo = (skip: number) => go({ skip: skip > 0 ? String(skip) : "" });
  return (
    <Card
      title="List"
      note={STATUSES.flatMap((each) => (counts[each] ? `${count(counts[each])} ${each}` : [])).join(
        ", ",
      )}
    >
      <Table titles={["Started", "Status", "Job or file", ">Took", ">Read", ">Written", "Error"]}>
        {runs.map((run) => (
          <tr key={run.id}>
            <td>
              <Link to={{ run: run.id }}>{moment(run.started)}</Link>
            </td>
            <td>
              <Status of={run.status} />
            </td>
            <td title={run.file}>
              <div className="clipped">
                {nameOf(run)} {run.environment && <span className="quiet">{run.environment}</span>}
              </div>
            </td>
            <td className="figure">{timeTaken(run)}</td>
            <td className="figure">{run.rowsRead !== undefined && count(run.rowsRead)}</td>
            <td className="figure">{run.rowsWritten !== undefined && count(run.rowsWritten)}</td>
            <td className="rest quiet" title={run.error}>
              {run.error}
            </td>
          </tr>
        ))}
      </Table>
      {(total > pageSize || skipped > 0) && (
        <footer>
          <small>
            {runs.length > 0 && `${count(skipped + 1)} to ${count(skipped + runs.length)} of `}
            {count(total)}
          </small>
          <button
            disabled={skipped === 0}
            onClick={() => turnTo(Math.min(skipped, total) - pageSize)}
          >
            Newer
          </button>
          <button disabled={skipped + pageSize >= total} onClick={() => turnTo(skipped + pageSize)}>
            Older
          </button>
        </footer>
      )}
    </Card>
  );
}
