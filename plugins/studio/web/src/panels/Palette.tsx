import { useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { DRAGGED_TYPE } from "../canvas/Canvas";
import { titleOf, type StepType } from "../model/types";
import { FAMILY_NAMES, looksOf, TypeGlyph } from "../parts/Glyph";
import { add } from "../state/commands";
import { useEditor } from "../state/editor";
import { useTypes } from "../state/types";
import { focusSelected } from "../useKeys";

/** Returns the types that have every word, those that have them in their name first. */
function matching(types: StepType[], query: string): StepType[] {
  const words = query
    .toLowerCase()
    .split(/[\s-]+/)
    .filter(Boolean);
  const has = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name }: StepType) => (name.startsWith(words.join("-")) ? 0 : has(name) ? 1 : 2);
  return types
    .filter(({ name, description }) => has(`${name} ${description}`))
    .sort((a, b) => rank(a) - rank(b));
}

function addAndFocus(type: string): void {
  flushSync(() => add(type));
  focusSelected();
}

/** The arrow keys go through the entries, so that Tab can pass them all at once. */
function onArrow(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const stops = [
      ...event.currentTarget.querySelectorAll<HTMLElement>(
        "input, summary, [open] .row, .scroll > .row",
      ),
    ];
    event.preventDefault();
    stops[stops.indexOf(event.target as HTMLElement) + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
  }
}

function Entries({ types }: { types: StepType[] }) {
  return types.map(({ name, description }) => (
    <button
      key={name}
      className="row"
      tabIndex={-1}
      title={description.replaceAll("`", "")}
      draggable
      onDragStart={(event) => event.dataTransfer.setData(DRAGGED_TYPE, name)}
      onClick={() => addAndFocus(name)}
    >
      <TypeGlyph type={name} size={18} />
      <span>{titleOf(name)}</span>
    </button>
  ));
}

export function Palette() {
  const kind = useEditor((editor) => editor.graph?.kind ?? "pipeline");
  // These are what Hop's files are translated to.
  const types = [...useTypes()[kind].values()].filter(({ name }) => !name.startsWith("hop-"));
  const [query, setQuery] = useState("");
  const found = matching(types, query);
  const families = FAMILY_NAMES.map((family) => ({
    family,
    members: types.filter(({ name }) => looksOf(name).family === family),
  })).filter(({ members }) => members.length > 0);
  const noun = kind === "workflow" ? "actions" : "transforms";
  return (
    <section className="palette" aria-label="Palette" onKeyDown={onArrow}>
      <input
        id="palette-search"
        type="search"
        placeholder={`Search ${noun}`}
        aria-label={`Search ${noun}`}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && query && found[0]) {
            addAndFocus(found[0].name);
            setQuery("");
          }
        }}
      />
      <div className="scroll" tabIndex={-1}>
        {query && <Entries types={found} />}
        {!query &&
          families.map(({ family, members }) => (
            <details key={family} open>
              <summary tabIndex={-1}>
                <h3>{family}</h3>
              </summary>
              <Entries types={members} />
            </details>
          ))}
        {query && found.length === 0 && <p className="quiet">No {noun} match.</p>}
      </div>
    </section>
  );
}
