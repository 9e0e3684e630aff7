import { useState } from "react";
import type { Point } from "../api";
import { all, freeName } from "../model/edits";
import { messageOf } from "../model/words";
import { createFile } from "../state/disk";
import { apply, useEditor } from "../state/editor";
import { move, usePicture } from "../state/places";
import { select, useView } from "../state/view";
import { rewrite } from "../yaml/rewrite";
import type { Mapping } from "../yaml/value";
import type { Input } from "./api";
import { addBox, nameFor } from "./box";
import type { Data } from "./start";

interface Props {
  data: Data;
  input: Input;
  /** Those of the box, once they are known. */
  settings?: Mapping;
  onClose(): void;
}

const STEP_DOWN = 130;

/** Returns a place at the picture's left, below every box. */
function placeForSource(): Point {
  const places = usePicture.getState().boxes.flatMap(({ at }) => (at ? [at] : []));
  return places.length === 0
    ? [0, 0]
    : [Math.min(...places.map(([x]) => x)), Math.max(...places.map(([, y]) => y)) + STEP_DOWN];
}

/** The buttons that put the box into the open pipeline, or into a new one. */
export function Destination({ data, input, settings, onClose }: Props) {
  const { path, graph, base } = useEditor();
  const canAdd = graph?.kind === "pipeline" && path !== "" && !base.translated;
  const [file, setFile] = useState<string>();
  const [error, setError] = useState<string>();
  const show = (name: string) => {
    useView.setState({ page: "Editor", mode: "Canvas" });
    select([name]);
    onClose();
  };
  const add = (box: Mapping) => {
    const name = freeName(nameFor(data), graph?.steps ?? new Map());
    apply(all(addBox(path, name, data, input, box), move([[name, placeForSource()]])));
    show(name);
  };
  const create = async (typed: string, box: Mapping) => {
    const [name, made] = [nameFor(data), /\.ya?ml$/.test(typed) ? typed : `${typed}.yaml`];
    await createFile(made, rewrite("", addBox(made, name, data, input, box)(new Map()), false));
    show(name);
  };
  return file === undefined ? (
    <div className="buttons">
      <button onClick={onClose}>Cancel</button>
      <button
        className={canAdd ? undefined : "primary"}
        disabled={!settings}
        onClick={() => setFile(`${nameFor(data).replaceAll(" ", "-")}.yaml`)}
      >
        New pipeline
      </button>
      {canAdd && (
        <button
          className="primary"
          title={`Add to ${path}`}
          disabled={!settings}
          onClick={() => settings && add(settings)}
        >
          Add to this pipeline
        </button>
      )}
    </div>
  ) : (
    <form
      className="buttons"
      onSubmit={(event) => {
        event.preventDefault();
        if (settings) {
          create(file.trim(), settings).catch((failure: unknown) => setError(messageOf(failure)));
        }
      }}
    >
      <span className="failed" role="alert">
        {error}
      </span>
      <label>
        File name
        <input
          required
          autoFocus
          value={file}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => {
            setFile(target.value);
            setError(undefined);
          }}
        />
      </label>
      <button type="button" onClick={() => setFile(undefined)}>
        Back
      </button>
      <button className="primary" disabled={!settings}>
        Create
      </button>
    </form>
  );
}
