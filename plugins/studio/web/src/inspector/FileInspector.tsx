import { SettingsForm } from "../forms/SettingsForm";
import type { Graph } from "../model/graph";
import { titleOf, type Setting } from "../model/types";
import { TypeGlyph } from "../parts/Glyph";
import { apply } from "../state/editor";

const SETTINGS: Setting[] = [
  {
    name: "description",
    description: "What the file is for.",
    required: false,
    shape: { form: "text", kind: "code" },
  },
  {
    name: "parameters",
    description:
      "Each with its default; one with none is required. A setting uses it as `${NAME}`.",
    required: false,
    shape: { form: "map", value: { form: "text", kind: "text" } },
  },
];

export function FileInspector({ graph }: { graph: Graph }) {
  return (
    <>
      <header>
        <TypeGlyph type={graph.kind} size={22} />
        <h2>{titleOf(graph.kind)}</h2>
      </header>
      <p className="quiet">
        Click{" "}
        {graph.kind === "workflow"
          ? "an action for its settings"
          : "a transform for its settings, or a hop for its fields"}
        . To connect two, drag from the dot on the right of one to the other.
      </p>
      <section className="prose">
        <SettingsForm
          settings={SETTINGS}
          value={graph.tree.value}
          onChange={(file, typedIn) => apply(() => file, typedIn)}
        />
      </section>
    </>
  );
}
