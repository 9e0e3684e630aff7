import { useCheck } from "../state/check";
import { setText, useEditor } from "../state/editor";

/** The file's text, for whatever a form cannot say. */
export function Source() {
  const text = useEditor((editor) => editor.text);
  const flaw = useEditor((editor) => editor.flaw);
  const problems = useCheck((check) => check.plan?.problems);
  const lines = text.split("\n");
  return (
    <>
      {flaw && (
        <div className="banner" role="status">
          Not valid YAML, so there is no picture. {flaw}
        </div>
      )}
      <div className="source">
        <div className="gutter" aria-hidden>
          {lines.map((_, index) => (
            <div
              key={index}
              className={
                problems?.some(({ own, line }) => own && line === index + 1) ? "faulty" : undefined
              }
            >
              {index + 1}
            </div>
          ))}
        </div>
        <textarea
          aria-label="YAML"
          spellCheck={false}
          wrap="off"
          rows={lines.length + 1}
          value={text}
          // A text area gives every line end as LF.
          onChange={({ target }) =>
            setText(
              text.includes("\r\n") ? target.value.replaceAll("\n", "\r\n") : target.value,
              `line ${target.value.slice(0, target.selectionStart).split("\n").length}`,
            )
          }
        />
      </div>
    </>
  );
}
