import { askAboutConflict, useDisk } from "../state/disk";
import { useEditor } from "../state/editor";
import { requestYaml } from "../state/saveAsYaml";
import { attempt, useView } from "../state/view";

export function FileBanners() {
  const { translated, untranslated } = useEditor((editor) => editor.base);
  const stale = useDisk((disk) => disk.stale);
  return (
    <>
      {translated && !untranslated && (
        <div className="banner" role="status">
          This Hop file is shown as Millrace runs it. To edit it, save it as YAML.
          <button onClick={() => attempt(requestYaml)}>Save as YAML</button>
        </div>
      )}
      {untranslated && (
        <div className="banner" role="status">
          This Hop file cannot be translated yet, so it is shown as Hop draws it.
          <button onClick={() => useView.setState({ tab: "Problems" })}>Show why</button>
        </div>
      )}
      {stale && (
        <div className="banner" role="status">
          {stale === "gone" ? "This file is no longer on disk." : "This file has changed on disk."}
          {!translated && (
            <button onClick={() => attempt(askAboutConflict)}>
              {stale === "gone" ? "Write it again…" : "Choose a version…"}
            </button>
          )}
        </div>
      )}
    </>
  );
}
