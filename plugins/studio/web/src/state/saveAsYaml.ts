import { api } from "../api";
import { newPathOf } from "../model/fileName";
import { messageOf } from "../model/words";
import { createFile } from "./disk";
import { draftOf } from "./draft";
import { useEditor } from "./editor";
import { ask } from "./view";

/** Saves the open Hop file's translation beside it, since its paths start there. */
export async function saveAsYaml(name: string): Promise<void> {
  const editor = useEditor.getState();
  const file = newPathOf(name);
  if (file.includes("/")) {
    throw new Error("The copy must stay beside the Hop file. Leave the folder out.");
  }
  const { yaml, problems } = await api.translate(draftOf(editor));
  if (problems.length > 0) {
    throw new Error(`It cannot be translated: ${problems.join("; ")}`);
  }
  await createFile(
    editor.path.replace(/[^/]*$/, () => file),
    yaml,
  );
}

/** Tries the Hop file's own name, and asks for another if that will not do. */
export async function requestYaml(): Promise<void> {
  const name = useEditor
    .getState()
    .path.replace(/^.*\//, "")
    .replace(/\.[^.]*$/, ".yaml");
  await saveAsYaml(name).catch((error) => ask({ about: "yaml-name", name, why: messageOf(error) }));
}
