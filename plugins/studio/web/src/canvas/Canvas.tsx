import {
  Background,
  Controls,
  ReactFlow,
  useReactFlow,
  type Connection,
  type EdgeChange,
  type FinalConnectionState,
  type NodeChange,
} from "@xyflow/react";
import { useEffect, useMemo, useRef, useState, type DragEvent } from "react";
import type { Point } from "../api";
import { LineagePanel } from "../lineage/LineagePanel";
import { useTrace, useWay } from "../lineage/trace";
import { isCertain, lightOf, type TracedField } from "../lineage/way";
import { add, linkRefusal, requestLink } from "../state/commands";
import { apply, useEditor } from "../state/editor";
import { move, usePicture } from "../state/places";
import { select, useView } from "../state/view";
import { ArrowEdge, edgesOf, type ArrowEdgeType } from "./ArrowEdge";
import { BoxMenu } from "./BoxMenu";
import { BoxNode, type BoxNodeType } from "./BoxNode";
import { SIDE } from "./curve";
import { MIN_ZOOM, reveal } from "./reveal";
import { focusCanvas, useCanvasFocus } from "./useCanvasFocus";

export const DRAGGED_TYPE = "application/x-millrace-type";

const NODE_TYPES = { box: BoxNode };
const EDGE_TYPES = { arrow: ArrowEdge };
const FIT = { padding: "70px", maxZoom: 1.1 } as const;
const SIZE = { width: SIDE, height: SIDE };
const GRID: [number, number] = [10, 10];
const NO_MOVES: ReadonlyMap<string, Point> = new Map();

function nameOf(id: string | null | undefined): string | undefined {
  return usePicture.getState().boxes.find((box) => box.id === id)?.name;
}

function onConnect({ source, target }: Pick<Connection, "source" | "target">): void {
  const [from, to] = [nameOf(source), nameOf(target)];
  if (from !== undefined && to !== undefined && from !== to) {
    requestLink(from, to);
  }
}

function isValidConnection({ source, target }: Pick<Connection, "source" | "target">): boolean {
  const { graph } = useEditor.getState();
  return !!graph && !linkRefusal(graph, nameOf(source) ?? "", nameOf(target) ?? "");
}

/** A hop may be dropped anywhere on a box, and not only on its dot. One that is refused says why. */
function onConnectEnd(
  event: MouseEvent | TouchEvent,
  { isValid, fromNode, fromHandle, toNode }: FinalConnectionState,
): void {
  const box = event.target instanceof Element ? event.target.closest(".react-flow__node") : null;
  const other = box?.getAttribute("data-id") ?? toNode?.id;
  if (!isValid && fromNode && other) {
    onConnect(
      fromHandle?.type === "source"
        ? { source: fromNode.id, target: other }
        : { source: other, target: fromNode.id },
    );
  }
}

/** A rectangle would select the hops of its boxes too, so here a hop is only let go of. */
function onEdgesChange(changes: EdgeChange<ArrowEdgeType>[]): void {
  const { steps, link } = useView.getState();
  if (changes.some((each) => each.type === "select" && !each.selected && each.id === link?.id)) {
    select(steps);
  }
}

export function Canvas() {
  const flow = useReactFlow();
  const { boxes, arrows, scene } = usePicture();
  const steps = useView((view) => view.steps);
  const link = useView((view) => view.link);
  const dark = useView((view) => view.dark);
  const editable = useView((view) => view.mode === "Canvas");
  const isWorkflow = useEditor((editor) => editor.graph?.kind === "workflow");
  const [dragged, setDragged] = useState(NO_MOVES);
  const frame = useRef<HTMLDivElement>(null);
  const pointedAt = useRef<readonly string[]>(undefined);
  const focus = useCanvasFocus(frame);
  const way = useWay();
  const traced = useTrace(({ field }) => field);
  const revealed = useRef<TracedField>(undefined);

  // Boxes that stand still keep their objects, so that a drag draws only what moves.
  const still = useMemo(
    () =>
      boxes.map((box): BoxNodeType => ({
        id: box.id,
        type: "box",
        data: { box, stop: way?.stops.get(box.name) },
        className: way && lightOf(isCertain(way.stops.get(box.name))),
        position: { x: box.at?.[0] ?? 0, y: box.at?.[1] ?? 0 },
        selected: steps.includes(box.name),
        ariaLabel: box.label,
        measured: SIZE,
        ...SIZE,
      })),
    [boxes, steps, way],
  );
  const nodes = still.map((node) => {
    const at = dragged.get(node.id);
    return at ? { ...node, position: { x: at[0], y: at[1] } } : node;
  });
  const edges = useMemo(() => edgesOf({ boxes, arrows }, link, way), [boxes, arrows, link, way]);

  useEffect(() => {
    if (usePicture.getState().boxes.length > 0) {
      void flow.fitView(FIT);
    }
  }, [flow, scene]);

  // A box that was added or chosen from elsewhere comes into sight. Under the pointer, nothing moves.
  useEffect(() => {
    const box = usePicture.getState().boxes.find(({ name }) => name === steps[0]);
    if (box?.at && steps.length === 1 && steps !== pointedAt.current) {
      reveal(flow, frame.current, [box.at]);
    }
  }, [flow, steps]);

  // So does a field's way, once.
  useEffect(() => {
    if (way && traced !== revealed.current) {
      revealed.current = traced;
      const lit = boxes.flatMap(({ name, at }) => (at && way.stops.has(name) ? [at] : []));
      reveal(flow, frame.current, lit);
    }
  }, [flow, boxes, way, traced]);

  function onNodesChange(changes: NodeChange<BoxNodeType>[]): void {
    const chosen = new Set(useView.getState().steps);
    const selections = changes.filter((change) => change.type === "select");
    selections
      .filter(({ selected }) => !selected)
      .forEach(({ id }) => chosen.delete(nameOf(id) ?? ""));
    selections.filter(({ selected }) => selected).forEach(({ id }) => chosen.add(nameOf(id) ?? ""));
    if (selections.length > 0) {
      pointedAt.current = [...chosen];
      select(pointedAt.current, chosen.size === 0 ? useView.getState().link : undefined);
    }
    const moves = changes.flatMap((change) =>
      change.type === "position" && change.position
        ? [{ ...change, at: [change.position.x, change.position.y] as const }]
        : [],
    );
    if (moves.some(({ dragging }) => dragging)) {
      setDragged(new Map(moves.map(({ id, at }) => [id, at])));
    } else if (moves.length > 0) {
      apply(move(moves.map(({ id, at }) => [nameOf(id) ?? "", at])));
      setDragged(NO_MOVES);
      reveal(flow, frame.current, moves.length === 1 ? moves.map(({ at }) => at) : []);
    }
  }

  function onDrop(event: DragEvent): void {
    const type = event.dataTransfer.getData(DRAGGED_TYPE);
    const { x, y } = flow.screenToFlowPosition(
      { x: event.clientX, y: event.clientY },
      { snapToGrid: true, snapGrid: GRID },
    );
    event.preventDefault();
    if (type && frame.current) {
      focusCanvas(frame.current);
      add(type, [x - SIDE / 2, y - SIDE / 2]);
    }
  }

  return (
    <>
      <div className="canvas" ref={frame} {...focus}>
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          colorMode={dark ? "dark" : "light"}
          nodesDraggable={editable}
          nodesConnectable={editable}
          onNodesChange={onNodesChange}
          onEdgesChange={onEdgesChange}
          onEdgeClick={(_, { data }) => select([], data?.arrow.link)}
          isValidConnection={isValidConnection}
          onConnect={onConnect}
          onConnectEnd={onConnectEnd}
          onPaneClick={() => select([])}
          onDragOver={(event) => event.preventDefault()}
          onDrop={onDrop}
          defaultViewport={{ x: 80, y: 160, zoom: 1 }}
          deleteKeyCode={null}
          minZoom={MIN_ZOOM}
          autoPanOnNodeDrag={false}
          autoPanOnNodeFocus={false}
          autoPanOnSelection={false}
          autoPanSpeed={6}
          snapToGrid
          snapGrid={GRID}
          attributionPosition="bottom-right"
        >
          <Background gap={20} />
          <Controls showInteractive={false} fitViewOptions={FIT} />
          {editable && dragged.size === 0 && <BoxMenu />}
        </ReactFlow>
        {boxes.length === 0 && (
          <p className="hint">
            {editable
              ? `Drag ${isWorkflow ? "an action" : "a transform"} here from the palette, or press / to search it.`
              : "Nothing can be planned yet. See Problems, below."}
          </p>
        )}
      </div>
      <LineagePanel way={way} />
    </>
  );
}
