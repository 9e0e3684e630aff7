import { useEffect, useLayoutEffect, useRef } from "react";
import { create } from "zustand";
import { useCheck } from "../state/check";
import { setText, useEditor } from "../state/editor";
import { useView } from "../state/view";

const useWanted = create<{ line?: number }>(() => ({}));

/** Shows the file's text, with the caret on a line. */
export function showLine(line: number): void {
  useView.setState({ mode: "YAML" });
  useWanted.setState({ line });
}

/** Returns where the part of a text ends that differs from an earlier one. */
function endOfChange(before: string, text: string): number {
  let start = 0;
  while (start < text.length && text[start] === before[start]) {
    start++;
  }
  let [end, oldEnd] = [text.length, before.length];
  while (end > start && oldEnd > start && text[end - 1] === before[oldEnd - 1]) {
    end--;
    oldEnd--;
  }
  return end;
}

function lineAt(text: string, at: number): number {
  return text.slice(0, at).split("\n").length;
}

/** The area is as tall as its text, so the line's number is what can be scrolled to. */
function placeCaret(area: HTMLTextAreaElement, at: number, block: ScrollLogicalPosition): void {
  area.setSelectionRange(at, at);
  area.previousElementSibling?.children[lineAt(area.value, at) - 1]?.scrollIntoView({ block });
}

/** The file's text, for whatever a form cannot say. */
export function Source() {
  const stored = useEditor((editor) => editor.text);
  const flaw = useEditor((editor) => editor.flaw);
  const problems = useCheck((check) => check.plan?.problems);
  const wanted = useWanted(({ line }) => line);
  // A text area gives every line end as LF.
  const text = stored.replaceAll("\r\n", "\n");
  const area = useRef<HTMLTextAreaElement>(null);
  const seen = useRef(text);

  useLayoutEffect(() => {
    if (area.current && text !== seen.current) {
      placeCaret(area.current, endOfChange(seen.current, text), "nearest");
    }
    seen.current = text;
  }, [text]);

  useEffect(() => {
    if (area.current && wanted !== undefined) {
      const lines = area.current.value.split("\n").slice(0, Math.max(1, wanted));
      const at = lines.join("\n").length - (lines.at(-1)?.trimStart().length ?? 0);
      area.current.focus({ preventScroll: true });
      placeCaret(area.current, at, "center");
      useWanted.setState({ line: undefined });
    }
  }, [wanted]);

  const lines = text.split("\n");
  return (
    <>
      <div className="yaml">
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
          ref={area}
          aria-label="YAML"
          spellCheck={false}
          wrap="off"
          rows={lines.length + 1}
          value={text}
          onChange={({ target: { value, selectionStart } }) => {
            seen.current = value;
            setText(
              stored.includes("\r\n") ? value.replaceAll("\n", "\r\n") : value,
              `line ${lineAt(value, selectionStart)}`,
            );
          }}
        />
      </div>
      <div className="yaml-flaw">
        {flaw && (
          <div className="banner" role="status">
            Not valid YAML, so there is no picture. {flaw}
          </div>
        )}
      </div>
    </>
  );
}
