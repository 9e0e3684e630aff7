import { NodeToolbar, useStore } from "@xyflow/react";
import { Eye, Layers, Spline, Trash2 } from "lucide-react";
import { idOf } from "../model/graph";
import { IconButton } from "../parts/IconButton";
import { removeSelected } from "../state/commands";
import { useEditor } from "../state/editor";
import { preview } from "../state/preview";
import { ask, useView } from "../state/view";

const HALF_WIDTH = 120;

/** What a click on a box offers. */
export function BoxMenu() {
  const step = useView(({ steps }) => (steps.length === 1 ? steps[0] : undefined));
  const isTransform = useEditor((editor) => editor.graph?.kind === "pipeline");
  const align = useStore(({ nodeLookup, transform: [left, , zoom], width }) => {
    const x = left + zoom * (nodeLookup.get(idOf(step ?? ""))?.position.x ?? 0);
    return x < HALF_WIDTH ? "start" : x > width - 1.5 * HALF_WIDTH ? "end" : "center";
  });
  return (
    step !== undefined && (
      <NodeToolbar nodeId={idOf(step)} isVisible align={align} offset={16} className="box-menu">
        {isTransform && (
          <>
            <button onClick={() => ask({ about: "copies", step })}>
              <Layers size={15} /> Specify copies
            </button>
            <IconButton icon={Eye} label="Preview rows" onClick={() => preview(step)} />
          </>
        )}
        <IconButton
          icon={Spline}
          label="Connect to…"
          onClick={() => ask({ about: "connect", source: step })}
        />
        <IconButton icon={Trash2} label="Delete" onClick={removeSelected} />
      </NodeToolbar>
    )
  );
}
