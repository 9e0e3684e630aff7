import { useEffect, useId, useRef, useState, type ReactNode } from "react";
import { messageOf } from "../model/words";
import { ask } from "../state/view";

interface Props {
  title: string;
  /** The main button. Without one, the dialog only closes. */
  action?: string;
  onSubmit?(): void;
  /** In place of `onSubmit`, for what may be refused. The dialog then stays open, and says why. */
  work?(): Promise<void>;
  /** What is wrong from the start. */
  problem?: string;
  wide?: boolean;
  buttons?: ReactNode;
  children: ReactNode;
}

export function Dialog({
  title,
  action,
  onSubmit,
  work,
  wide,
  buttons,
  children,
  ...first
}: Props) {
  const [problem, setProblem] = useState(first.problem);
  const working = useRef(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLInputElement>("input:not([type=radio])")?.select();
  }, []);
  const close = () => {
    // Closing it before it goes gives the focus back to where it was.
    dialog.current?.close();
    ask(undefined);
  };
  const submit = () => {
    if (!work) {
      close();
      onSubmit?.();
    } else if (!working.current) {
      working.current = true;
      work()
        .then(
          () => dialog.current && close(),
          (error: unknown) => setProblem(messageOf(error)),
        )
        .finally(() => (working.current = false));
    }
  };
  return (
    <dialog
      ref={dialog}
      className={wide ? "wide" : undefined}
      aria-labelledby={heading}
      onCancel={close}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
        onChange={() => setProblem(undefined)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && event.target instanceof HTMLSelectElement) {
            event.preventDefault();
            event.currentTarget.requestSubmit();
          }
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        <div className="buttons">
          <button type="button" onClick={close}>
            {action || buttons ? "Cancel" : "Close"}
          </button>
          {buttons}
          {action && <button className="primary">{action}</button>}
        </div>
      </form>
    </dialog>
  );
}
