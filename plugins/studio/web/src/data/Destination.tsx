import { useState } from "react";
import type { Draft, Point } from "../api";
import { draftIn } from "../connections/api";
import { all, freeName } from "../model/edits";
import { messageOf } from "../model/words";
import { createFile } from "../state/disk";
import { draftOf } from "../state/draft";
import { apply, useEditor } from "../state/editor";
import { move, usePicture } from "../state/places";
import { select, useView } from "../state/view";
import { rewrite } from "../yaml/rewrite";
import type { Mapping } from "../yaml/value";
import type { Input } from "./api";
import { addBox, nameFor } from "./box";
import type { Data } from "./start";
import { shareConnection } from "./tables";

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
  const [busy, setBusy] = useState(false);
  const show = (name: string) => {
    useView.setState({ page: "Editor", mode: "Canvas" });
    select([name]);
    onClose();
  };
  const editFor = async (target: Draft, name: string, box: Mapping) =>
    all(
      data.connection
        ? await shareConnection(data.connection.name, data.connection.draft, target)
        : all(),
      addBox(target.path, name, data, input, box),
    );
  const add = async (box: Mapping) => {
    const name = freeName(nameFor(data), graph?.steps ?? new Map());
    const edit = await editFor(draftOf(useEditor.getState()), name, box);
    apply(all(edit, move([[name, placeForSource()]])));
    show(name);
  };
  const create = async (box: Mapping) => {
    const [name, typed] = [nameFor(data), file?.trim() ?? ""];
    const made = /\.ya?ml$/.test(typed) ? typed : `${typed}.yaml`;
    const target = { ...draftIn(""), environment: data.connection?.draft.environment, path: made };
    await createFile(made, rewrite("", (await editFor(target, name, box))(new Map()), false));
    show(name);
  };
  const finish = (work: (box: Mapping) => Promise<void>) => {
    if (settings && !busy) {
      setBusy(true);
      work(settings)
        .catch((failure: unknown) => setError(messageOf(failure)))
        .finally(() => setBusy(false));
    }
  };
  const problem = error && (
    <span className="failed" role="alert">
      {error}
    </span>
  );
  return file === undefined ? (
    <div className="buttons">
      {problem}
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
          onClick={() => finish(add)}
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
        finish(create);
      }}
    >
      {problem}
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
