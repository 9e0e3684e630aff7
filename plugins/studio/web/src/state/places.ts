import { create } from "zustand";
import { api, type Point } from "../api";
import { place, type Edit } from "../model/edits";
import { filePicture, isForFailures, planPicture, type Picture } from "../model/picture";
import { useCheck } from "./check";
import { apply, useEditor } from "./editor";
import { tell, useView } from "./view";

/** What the canvas draws, with a place for every box. */
interface Placed extends Picture {
  /** Changes when the canvas should fit itself to the picture. */
  scene: string;
}

export const usePicture = create<Placed>(() => ({ boxes: [], arrows: [], scene: "" }));

let arrangements = 0;

/** The server places boxes, so that `explain --format svg` can place them alike. */
async function arranged({ boxes, arrows }: Picture): Promise<Picture> {
  const points = await api.arrange(
    boxes.map(({ id, at }) => ({ name: id, at })),
    arrows.map((arrow) => ({
      source: arrow.source,
      target: arrow.target,
      aside: isForFailures(arrow),
    })),
  );
  return { boxes: boxes.map((box, index) => ({ ...box, at: points[index] })), arrows };
}

export function keepPlaced(): void {
  let latest = 0;
  const draw = () => {
    const { graph, path } = useEditor.getState();
    const { plan } = useCheck.getState();
    const asPlanned = useView.getState().mode === "Plan" && graph?.kind === "pipeline" && plan;
    const picture = asPlanned
      ? planPicture(plan)
      : graph
        ? filePicture(graph, plan)
        : { boxes: [], arrows: [] };
    const scene = `${path} ${asPlanned ? picture.boxes.length : "file"} ${arrangements}`;
    const own = ++latest;
    const show = (placed: Picture) => own === latest && usePicture.setState({ ...placed, scene });
    if (picture.boxes.every(({ at }) => at)) {
      show(picture);
    } else {
      arranged(picture).then(show, tell);
    }
  };
  useEditor.subscribe((now, before) => now.graph !== before.graph && draw());
  useCheck.subscribe(draw);
  useView.subscribe((now, before) => now.mode !== before.mode && draw());
}

/** Places some boxes, and writes down where the others are, so that they do not jump. */
export function move(moved: Iterable<readonly [string, Point]>): Edit {
  const steps = useEditor.getState().graph?.steps;
  const loose = usePicture
    .getState()
    .boxes.flatMap(({ name, at }) =>
      at && steps?.has(name) && !steps.get(name)?.at ? [[name, at] as const] : [],
    );
  return place([...loose, ...moved]);
}

export async function arrangeAll(): Promise<void> {
  const { graph, path } = useEditor.getState();
  if (graph && graph.steps.size > 0) {
    const picture = filePicture(graph, undefined);
    const { boxes } = await arranged({
      ...picture,
      boxes: picture.boxes.map((box) => ({ ...box, at: undefined })),
    });
    if (useEditor.getState().path === path) {
      arrangements++;
      apply(place(boxes.map(({ name, at = [0, 0] }) => [name, at])));
    }
  }
}
