import { Plus } from "lucide-react";
import { TypeGlyph } from "../parts/Glyph";
import { IconButton } from "../parts/IconButton";
import { open, useDisk } from "../state/disk";
import { useEditor } from "../state/editor";
import { useUnsaved } from "../state/unsaved";
import { ask, attempt } from "../state/view";

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

export function FileList() {
  const name = useDisk((disk) => disk.name);
  const onDisk = useDisk((disk) => disk.files);
  const current = useEditor((editor) => editor.path);
  const unsaved = useUnsaved(({ paths }) => paths);
  const deleted = unsaved.filter((path) => !onDisk.some((file) => file.path === path));
  const files = [...onDisk, ...deleted.map((path) => ({ path, kind: "pipeline" }))];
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
      <div className="scroll">
        {files.map(({ path, kind }) => (
          <button
            key={path}
            className="row"
            title={`${path} (${kind})`}
            aria-current={path === current}
            ref={path === current ? reveal : undefined}
            onClick={() => attempt(() => open(path))}
          >
            <TypeGlyph type={kind} size={16} />
            <span>{path}</span>
            {unsaved.includes(path) && <i className="dot" title="unsaved" />}
          </button>
        ))}
        {files.length === 0 && <p className="quiet">No pipelines or workflows yet.</p>}
      </div>
    </nav>
  );
}
