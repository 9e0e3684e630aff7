import { askAboutConflict, saveAsYaml, useDisk } from "../state/disk";
import { useEditor } from "../state/editor";
import { attempt } from "../state/view";

export function FileBanners() {
  const translated = useEditor((editor) => editor.base.translated);
  const stale = useDisk((disk) => disk.stale);
  return (
    <>
      {translated && (
        <div className="banner" role="status">
          This Hop file is shown as Millrace runs it. To edit it, save it as YAML.
          <button onClick={() => attempt(saveAsYaml)}>Save as YAML</button>
        </div>
      )}
      {stale && (
        <div className="banner" role="status">
          This file has changed on disk.
          <button onClick={() => attempt(askAboutConflict)}>Choose a version…</button>
        </div>
      )}
    </>
  );
}
