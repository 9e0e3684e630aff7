import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../parts/IconButton";
import { useEditor } from "../state/editor";
import { listFolder } from "./api";
import { FolderBrowser } from "./FolderBrowser";
import { Modal } from "./Modal";
import { folderMeant, folderOf, pathFrom } from "./paths";

interface Props {
  /** The setting's value so far. */
  path: string;
  onPick(path: string): void;
}

/** A button beside a path's box. It gives a path that starts at the open file's folder. */
export function PathPicker({ path, onPick }: Props) {
  const file = useEditor((editor) => editor.path);
  const [folder, setFolder] = useState<string>();
  const [name, setName] = useState("");
  const close = () => setFolder(undefined);
  const pick = (picked: string) => {
    close();
    onPick(picked);
  };
  const start = () => {
    const meant = folderMeant(file, path);
    setName("");
    // An output's folder may be yet to be made.
    listFolder(meant, "").then(
      () => setFolder(meant),
      () => setFolder(folderOf(file)),
    );
  };
  const pickTyped = (at: string) => {
    // A typed name may hold a wildcard or a parameter, and is meant so.
    const above = pathFrom(file, at);
    const joint = /\.zip$/i.test(above) ? "!/" : "/";
    pick(name === "" ? above : above === "." ? name : above + joint + name);
  };
  return (
    <>
      <IconButton icon={FolderOpen} label="Browse" onClick={start} />
      {folder !== undefined && (
        <Modal title="Choose a file" onClose={close}>
          <FolderBrowser
            folder={folder}
            onFolder={setFolder}
            onFile={(picked) => pick(pathFrom(file, picked))}
          />
          <form
            className="buttons"
            onSubmit={(event) => {
              event.preventDefault();
              pickTyped(folder);
            }}
          >
            <input
              aria-label="New name"
              placeholder="Or type a new name"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button className="primary">{name ? "Use this name" : "Use this folder"}</button>
          </form>
        </Modal>
      )}
    </>
  );
}
