import { startFromData } from "../data/start";
import logo from "../logo.svg";
import { TypeGlyph } from "../parts/Glyph";
import { useDisk } from "../state/disk";
import { ask } from "../state/view";

export function Welcome() {
  const hasFiles = useDisk((disk) => disk.files.length > 0);
  return (
    <main className="welcome">
      <img src={logo} alt="" width={56} height={56} />
      <h2>Draw it, run it, and watch the rows move</h2>
      <p className="quiet">
        {hasFiles ? "Open a file on the left, or start a new one." : "Start with a new file."}
      </p>
      <div>
        <button onClick={() => ask({ about: "new-file", kind: "pipeline" })}>
          <TypeGlyph type="pipeline" size={28} />
          <b>New pipeline</b>
          <small>Transforms run together, and rows flow between them.</small>
        </button>
        <button onClick={() => ask({ about: "new-file", kind: "workflow" })}>
          <TypeGlyph type="workflow" size={28} />
          <b>New workflow</b>
          <small>Actions run one after another, with routes for failure.</small>
        </button>
        <button onClick={() => startFromData()}>
          <TypeGlyph type="csv-input" size={28} />
          <b>Start from data</b>
          <small>Pick a file or a table, and get a box with its fields filled in.</small>
        </button>
      </div>
    </main>
  );
}
