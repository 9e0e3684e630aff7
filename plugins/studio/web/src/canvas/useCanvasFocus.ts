import { useStore } from "@xyflow/react";
import { useEffect, useRef, type HTMLAttributes, type RefObject } from "react";
import { usePicture } from "../state/places";
import { select } from "../state/view";

const DRAWN = ".react-flow__node, .react-flow__edge";
const SELECTED = ".react-flow__node.selected, .react-flow__edge.selected";

/** Gives the focus to what is selected, or else to the canvas itself. */
export function focusCanvas(canvas: HTMLElement): void {
  if (!document.activeElement?.matches(SELECTED)) {
    (canvas.querySelector<HTMLElement>(SELECTED) ?? canvas).focus({ preventScroll: true });
  }
}

function selectDrawn(id: string | null): void {
  const { boxes, arrows } = usePicture.getState();
  const box = boxes.find((each) => each.id === id);
  select(box ? [box.name] : [], arrows.find((each) => each.id === id)?.link);
}

/**
 * Returns the canvas's attributes, which keep a box or hop from having the focus unless it is
 * selected. So a key acts on what it seems to.
 */
export function useCanvasFocus(
  frame: RefObject<HTMLElement | null>,
): HTMLAttributes<HTMLDivElement> {
  // React Flow's own copy of the selection changes together with its elements.
  const selection = useStore(({ nodes, edges }) =>
    [...nodes, ...edges].flatMap(({ id, selected }) => (selected ? [id] : [])).join(),
  );
  const before = useRef(selection);
  useEffect(() => {
    const active = document.activeElement;
    // A form that drops the focus must not hand it to a box, which the next Backspace would delete.
    const deleted = active === document.body && !selection && before.current;
    before.current = selection;
    if (frame.current && (deleted || frame.current.contains(active))) {
      focusCanvas(frame.current);
    }
  }, [frame, selection]);
  return {
    tabIndex: -1,
    // A press is not yet a choice: it may start a hop, or add to the selection.
    onPointerDownCapture: ({ currentTarget }) => focusCanvas(currentTarget),
    onMouseDownCapture: (event) => event.preventDefault(),
    onFocus: ({ target, currentTarget }) => {
      if (target === currentTarget) {
        focusCanvas(currentTarget);
      } else if (target.matches(DRAWN) && !target.matches(SELECTED)) {
        selectDrawn(target.getAttribute("data-id"));
      }
    },
  };
}
