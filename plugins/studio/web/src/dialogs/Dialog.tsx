import { useEffect, useId, useRef, type ReactNode } from "react";
import { ask } from "../state/view";

interface Props {
  title: string;
  /** The main button. Without one, the dialog only closes. */
  action?: string;
  onSubmit?(): void;
  buttons?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, action, onSubmit, buttons, children }: Props) {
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
  return (
    <dialog ref={dialog} aria-labelledby={heading} onCancel={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close();
          onSubmit?.();
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && event.target instanceof HTMLSelectElement) {
            event.preventDefault();
            event.currentTarget.requestSubmit();
          }
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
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
