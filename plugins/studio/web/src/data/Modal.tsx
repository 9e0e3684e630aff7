import { useEffect, useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { createPortal } from "react-dom";
import "./data.css";

interface Props {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

const keep = (event: { stopPropagation(): void }) => event.stopPropagation();

/** A dialog of several steps. Keys pressed in it never reach the pipeline behind it. */
export function Modal({ title, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector("input")?.focus();
    // Closing it before it goes gives the focus back to where it was.
    return () => element?.close();
  }, []);
  useEffect(() => {
    // When a step ends, its focused button goes, and the keys go to the document's body.
    document.addEventListener("keydown", keep);
    return () => document.removeEventListener("keydown", keep);
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      className={wide ? "data wide" : "data"}
      aria-labelledby={heading}
      onCancel={onClose}
      onKeyDown={keep}
    >
      <h2 id={heading}>{title}</h2>
      {children}
    </dialog>,
    document.body,
  );
}
