import { Fragment } from "react";
import { count, short } from "../model/words";
import type { Lane, Listing, Mark } from "./api";
import { Axis, Card, Link, nameOf, Rules } from "./parts";
import { Plot } from "./Plot";
import { countTicks, durationTicks, percent, spanOf, timeTicks, type Tick } from "./time";

type Figure = keyof NonNullable<Mark["mean"]>;

const THINNEST = 0.55;

export function Charts({ timeline: { lanes, leftOut } }: Pick<Listing, "timeline">) {
  const span = spanOf(lanes.flatMap(({ marks }) => marks));
  const ticks = timeTicks(span, 7);
  const latest = lanes.find(({ marks }) => marks.some(({ mean }) => mean));
  return (
    <>
      <Card
        title="Timeline"
        note={leftOut > 0 && `${count(leftOut)} runs of other jobs and files are only listed`}
      >
        <div className="lanes">
          {lanes
            .toSorted((one, other) => nameOf(one).localeCompare(nameOf(other)))
            .map(({ job, file, marks }) => (
              <Fragment key={JSON.stringify([job, file])}>
                <span title={nameOf({ job, file })}>
                  <Link to={{ job, file, skip: "" }}>{nameOf({ job, file })}</Link>
                </span>
                <Plot label={`Runs of ${nameOf({ job, file })}`} marks={marks} span={span} bars>
                  <Rules ticks={ticks} span={span} />
                  {marks.map(({ id, status, from, to }) => (
                    <rect
                      y={5}
                      height={14}
                      rx={2}
                      key={id}
                      className="bar"
                      data-status={status}
                      x={`${percent(from, span)}%`}
                      width={`${Math.max(THINNEST, percent(to, span) - percent(from, span))}%`}
                    />
                  ))}
                </Plot>
              </Fragment>
            ))}
          <span />
          <Axis ticks={ticks} span={span} />
        </div>
      </Card>
      {latest && (
        <div className="pair">
          <Trend
            title="Duration"
            lane={latest}
            figures={["seconds"]}
            scale={(top) => durationTicks(top, 3)}
          />
          <Trend
            title="Rows"
            lane={latest}
            figures={["read", "written"]}
            scale={(top) => countTicks(top, 3, short)}
          />
        </div>
      )}
    </>
  );
}

function Trend(props: {
  title: string;
  lane: Lane;
  figures: Figure[];
  scale(top: number): Tick[];
}) {
  const { title, lane, figures } = props;
  const marks = lane.marks.filter(({ mean }) => mean);
  const span = spanOf(marks.map(({ from }) => ({ from, to: from })));
  const levels = props.scale(
    Math.max(...marks.flatMap(({ mean }) => figures.map((figure) => mean?.[figure] ?? 0))),
  );
  const y = (value = 0) => 100 - (100 * value) / (levels.at(-1)?.at ?? 1);
  const x = (mark: Mark | undefined) => percent(mark?.from ?? 0, span);
  const legend = figures.map((figure) => (
    <span key={figure} className={`series ${figure}`}>
      {figure}
    </span>
  ));
  return (
    <Card
      title={title}
      note={
        <>
          {nameOf(lane)} {figures.length > 1 && legend}
        </>
      }
    >
      <div className="trend">
        <Plot label={`${title} of ${nameOf(lane)}`} marks={marks} span={span}>
          {levels.map(({ at, label }) => (
            <g key={at}>
              <line className="rule" x2="100%" y1={`${y(at)}%`} y2={`${y(at)}%`} />
              <text x={-8} y={`${y(at)}%`} dy={4}>
                {label}
              </text>
            </g>
          ))}
          {figures.map((figure) => {
            const line = marks.map((mark) => `${x(mark)},${y(mark.mean?.[figure])}`).join(" ");
            return (
              <g key={figure} className={`series ${figure}`}>
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                  <polygon points={`${x(marks[0])},100 ${line} ${x(marks.at(-1))},100`} />
                  <polyline points={line} />
                </svg>
                {marks.map((mark) => (
                  <circle
                    key={mark.id}
                    data-status={mark.status === "succeeded" ? undefined : mark.status}
                    cx={`${x(mark)}%`}
                    cy={`${y(mark.mean?.[figure])}%`}
                    r={mark.status === "succeeded" && marks.length > 40 ? 1 : 3}
                  />
                ))}
              </g>
            );
          })}
        </Plot>
        <Axis ticks={timeTicks(span, 4)} span={span} />
      </div>
    </Card>
  );
}
