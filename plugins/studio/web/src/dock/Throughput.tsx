import { seconds, short } from "../model/words";
import { useRun, type Moment } from "../state/run";
import { useView } from "../state/view";

const WIDTH = 200;
const HEIGHT = 100;

function speeds(moments: readonly Moment[], name: string): [seconds: number, speed: number][] {
  return moments.flatMap((now, index) => {
    const before = moments[index - 1];
    const rows = (now.rows.get(name) ?? 0) - (before?.rows.get(name) ?? 0);
    return before && now.seconds > before.seconds
      ? [[now.seconds, Math.max(0, rows) / (now.seconds - before.seconds)]]
      : [];
  });
}

/** Rows a second over time, for the selected transform or else the bottleneck. */
export function Throughput() {
  const { moments, run } = useRun();
  const selected = useView((view) => view.steps[0]);
  const transforms = run?.metrics.transforms ?? [];
  const shown =
    transforms.find(({ name }) => name === selected) ??
    transforms.find(({ bottleneck }) => bottleneck) ??
    transforms[0];
  const points = speeds(moments, shown?.name ?? "");
  const end = points.at(-1)?.[0] ?? 1;
  const top = Math.max(1, ...points.map(([, speed]) => speed));
  const y = (speed: number) => HEIGHT - (0.9 * HEIGHT * speed) / top;
  const line = [
    `0,${y(points[0]?.[1] ?? 0)}`,
    ...points.map(([at, speed]) => `${(WIDTH * at) / end},${y(speed)}`),
  ].join(" ");
  if (points.length < 3) {
    return (
      <p className="throughput empty">
        {run?.metrics.status === "running" ? "" : "Too quick for a chart."}
      </p>
    );
  }
  return (
    <figure className="throughput">
      <figcaption>
        <b>{shown?.name}</b> <span>at most {short(top)} rows/s</span>
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Throughput"
      >
        <polygon points={`0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} />
        <polyline points={line} />
      </svg>
      <div>
        <span>0</span>
        <span>{seconds(end)}</span>
      </div>
    </figure>
  );
}
