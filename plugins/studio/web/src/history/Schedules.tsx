import type { Schedule, Summary } from "./api";
import { Card, Link, Problem, Status, Table } from "./parts";
import { moment } from "./time";
import { usePolled } from "./usePolled";

/** Takes the last run of each job, as far as the history tells. */
export function Schedules({ jobs }: { jobs: readonly Summary[] }) {
  const { schedules = [], problems = [] } =
    usePolled<{ schedules: Schedule[]; problems: string[] }>("history-schedules", {}).answer ?? {};
  const served = schedules.some(({ state }) => state);
  return (
    schedules.length + problems.length > 0 && (
      <Card title="Schedules" note={!served && "They run while millrace serve does"}>
        <Problem text={problems.join("\n")} />
        {schedules.length > 0 && (
          <Table titles={["Job", "When", "Next", "Last run", ...(served ? ["Now"] : [])]}>
            {schedules.map((schedule) => (
              <Row
                key={schedule.name}
                schedule={{ last: jobs.find(({ job }) => job === schedule.name), ...schedule }}
              />
            ))}
          </Table>
        )}
      </Card>
    )
  );
}

function Row({ schedule }: { schedule: Schedule }) {
  const { name, file, environment, when, next, last, lastSuccess, state, late } = schedule;
  const [first, ...later] = next.map((time) => moment(time).slice(0, 16));
  return (
    <tr>
      <td className="words">
        <Link to={{ job: name, file: "", skip: "" }}>{name}</Link>
        <small>
          {file}
          {environment && ` in ${environment}`}
        </small>
      </td>
      <td className="words">{when}</td>
      <td title={later.join("\n")}>
        {first}
        {later[0] && <small>then {later[0]}</small>}
      </td>
      <td>
        {last && (
          <>
            {last.id ? (
              <Link to={{ run: last.id }}>{moment(last.started)}</Link>
            ) : (
              moment(last.started)
            )}{" "}
            <Status of={last.status} />
          </>
        )}
        {lastSuccess !== undefined && last?.status !== "succeeded" && (
          <small>last succeeded {moment(lastSuccess)}</small>
        )}
      </td>
      {state && (
        <td className={late ? "failed" : state}>
          {state === "standby" ? "with another server" : state}
          {late && ", late"}
        </td>
      )}
    </tr>
  );
}
