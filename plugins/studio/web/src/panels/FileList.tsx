import { ChevronDown, ChevronRight, Plus } from "lucide-react";
import { useState, type KeyboardEvent } from "react";
import { isFolder, treeRows } from "../model/fileTree";
import { TypeGlyph } from "../parts/Glyph";
import { IconButton } from "../parts/IconButton";
import { open, useDisk } from "../state/disk";
import { useEditor } from "../state/editor";
import { useUnsaved } from "../state/unsaved";
import { ask, attempt } from "../state/view";

/** With more files, folders start folded. */
const MOST_UNFOLDED = 100;
const INDENT = 12;

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

export function FileList() {
  const name = useDisk((disk) => disk.name);
  return (
    <nav className="files" aria-label="Files">
      <h2>
        <span>{name}</span>
        <IconButton
          icon={Plus}
          label="New file"
          onClick={() => ask({ about: "new-file", kind: "pipeline" })}
        />
      </h2>
      <FileTree />
    </nav>
  );
}

function FileTree() {
  const onDisk = useDisk((disk) => disk.files);
  const listed = useDisk((disk) => disk.id !== "");
  const current = useEditor((editor) => editor.path);
  const unsaved = useUnsaved(({ paths }) => paths);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [focused, setFocused] = useState("");
  const [revealed, setRevealed] = useState("");
  if (revealed !== current) {
    const parts = current.split("/").slice(0, -1);
    const above = parts.map((_, depth) => `${parts.slice(0, depth + 1).join("/")}/`);
    setChosen(new Map([...chosen, ...above.map((folder) => [folder, true] as const)]));
    setRevealed(current);
  }
  // A file that has been removed stays while it has unsaved edits.
  const kinds = new Map<string, string>([
    ...unsaved.map((path) => [path, "pipeline"] as const),
    ...onDisk.map(({ path, kind }) => [path, kind] as const),
  ]);
  const isOpen = (folder: string) => chosen.get(folder) ?? kinds.size <= MOST_UNFOLDED;
  const toggle = (folder: string) => setChosen(new Map(chosen).set(folder, !isOpen(folder)));
  const rows = treeRows([...kinds.keys()], isOpen);
  const indexOf = (path: string) => rows.findIndex((row) => row.path === path);
  const tabStop = [focused, current].map(indexOf).find((index) => index >= 0) ?? 0;

  const onKey = (event: KeyboardEvent, index: number, path: string, parent: string) => {
    const folds = isFolder(path) && event.key === (isOpen(path) ? "ArrowLeft" : "ArrowRight");
    const next = new Map([
      ["ArrowDown", index + 1],
      ["ArrowUp", index - 1],
      ["ArrowLeft", indexOf(parent)],
      ["ArrowRight", isFolder(path) ? index + 1 : index],
      ["Home", 0],
      ["End", rows.length - 1],
    ]).get(event.key);
    if (next !== undefined && !event.altKey) {
      event.preventDefault();
      if (folds) {
        toggle(path);
      } else {
        event.currentTarget.parentElement?.querySelectorAll("button")[next]?.focus();
      }
    }
  };

  return (
    <div className="scroll">
      {rows.map(({ path, parent, depth, shared, rest }, index) => {
        const folder = isFolder(path);
        const Arrow = isOpen(path) ? ChevronDown : ChevronRight;
        const dirty = unsaved.some((each) =>
          folder ? !isOpen(path) && each.startsWith(path) : each === path,
        );
        return (
          <button
            key={path}
            className="row"
            style={{ paddingLeft: 8 + depth * INDENT }}
            title={path}
            aria-description={dirty ? "unsaved" : undefined}
            aria-expanded={folder ? isOpen(path) : undefined}
            aria-current={path === current}
            tabIndex={index === tabStop ? 0 : -1}
            ref={path === current ? reveal : undefined}
            onFocus={() => setFocused(path)}
            onKeyDown={(event) => onKey(event, index, path, parent)}
            onClick={() => (folder ? toggle(path) : attempt(() => open(path)))}
          >
            {folder ? (
              <Arrow size={16} className="quiet" />
            ) : (
              <TypeGlyph type={kinds.get(path) ?? ""} size={16} />
            )}
            {/* A screen reader then reads the title, which is the whole path. */}
            <span className="file-name" aria-hidden>
              {shared && <span className="shared">{shared}</span>}
              <span>{rest}</span>
            </span>
            {dirty && <i className="dot" title="unsaved" aria-hidden />}
          </button>
        );
      })}
      {listed && rows.length === 0 && <p className="quiet">No pipelines or workflows yet.</p>}
    </div>
  );
}
