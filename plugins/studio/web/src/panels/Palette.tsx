import { useState } from "react";
import { DRAGGED_TYPE } from "../canvas/Canvas";
import { titleOf, type StepType } from "../model/types";
import { FAMILY_NAMES, looksOf, TypeGlyph } from "../parts/Glyph";
import { add } from "../state/commands";
import { useEditor } from "../state/editor";
import { useTypes } from "../state/types";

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

export function Palette() {
  const kind = useEditor((editor) => editor.graph?.kind ?? "pipeline");
  const types = [...useTypes()[kind].values()];
  const [query, setQuery] = useState("");
  const found = matching(types, query);
  const sections: [string, StepType[]][] = query
    ? [["", found]]
    : FAMILY_NAMES.map((family) => [
        family,
        types.filter(({ name }) => looksOf(name).family === family),
      ]);
  const noun = kind === "workflow" ? "actions" : "transforms";
  return (
    <section className="palette" aria-label="Palette">
      <input
        id="palette-search"
        type="search"
        placeholder={`Search ${noun}`}
        aria-label={`Search ${noun}`}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && query && found[0]) {
            add(found[0].name);
            setQuery("");
            event.currentTarget.blur();
          }
        }}
      />
      <div className="scroll">
        {sections
          .filter(([, members]) => members.length > 0)
          .map(([family, members]) => (
            <div key={family}>
              {family && <h3>{family}</h3>}
              {members.map(({ name, description }) => (
                <button
                  key={name}
                  className="row"
                  title={description.replaceAll("`", "")}
                  draggable
                  onDragStart={(event) => event.dataTransfer.setData(DRAGGED_TYPE, name)}
                  onClick={() => add(name)}
                >
                  <TypeGlyph type={name} size={18} />
                  <span>{titleOf(name)}</span>
                </button>
              ))}
            </div>
          ))}
        {query && found.length === 0 && <p className="quiet">No {noun} match.</p>}
      </div>
    </section>
  );
}
