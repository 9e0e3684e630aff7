import { Route, X } from "lucide-react";
import { useEffect } from "react";
import { reference } from "../model/graph";
import { IconButton } from "../parts/IconButton";
import "./lineage.css";
import { endTrace, useTrace } from "./trace";
import { listed, type Way } from "./way";

/** It comes before Escape's other uses, but for leaving a setting or a dialog. */
function endOnEscape(event: KeyboardEvent): void {
  const isTaken =
    event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (event.key === "Escape" && !isTaken) {
    event.stopPropagation();
    endTrace();
  }
}

/** Says in words what the lit boxes cannot: the files and tables at the ends, and what is hidden. */
export function LineagePanel({ way }: { way: Way | undefined }) {
  const { field, answer } = useTrace();
  useEffect(() => {
    if (field) {
      addEventListener("keydown", endOnEscape, true);
      return () => removeEventListener("keydown", endOnEscape, true);
    }
  }, [field]);
  if (!field) {
    return null;
  }
  const from = reference(field.step, field.output);
  const short = (text: string) =>
    answer?.folder ? ` ${text}`.replaceAll(` ${answer.folder}/`, " ").slice(1) : text;
  const ends = (places: Way["sources"], none: string) =>
    places.size === 0 ? (
      <dd className="quiet">{way?.hidden.length ? "nothing that can be seen" : none}</dd>
    ) : (
      [...places].map(([place, names]) => (
        <dd key={place}>
          {short(place)}: <b>{listed(names)}</b>
        </dd>
      ))
    );
  return (
    <section className="lineage" aria-label="Lineage">
      <header>
        <Route size={15} />
        <h2>
          {field.name} <span className="quiet">of {from}</span>
        </h2>
        <IconButton icon={X} label="End lineage" title="End lineage (Escape)" onClick={endTrace} />
      </header>
      <div className="scroll" aria-live="polite">
        {way ? (
          <dl>
            <dt>Comes from</dt>
            {ends(way.sources, "no column")}
            <dt>Feeds</dt>
            {ends(way.targets, "no column that is written")}
            {way.hidden.length > 0 && <dt>Hidden where</dt>}
            {way.hidden.map((reason) => (
              <dd key={reason}>{short(reason)}</dd>
            ))}
          </dl>
        ) : (
          <p className="quiet">
            {!answer
              ? "Following it…"
              : (answer.failure ??
                `Its way is not known: ${from} does not give this field now, has a problem, or is read by nothing.`)}
          </p>
        )}
      </div>
    </section>
  );
}
