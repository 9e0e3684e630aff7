import "./history.css";
import "./charts.css";

import { useEffect, useRef } from "react";
import { useAddress } from "./address";
import { Server, type Ask } from "./api";
import { OneRun } from "./OneRun";
import { Overview } from "./Overview";

/** The page on runs. It knows nothing of the editor, since `serve` shows it too. */
export function Runs({ ask }: { ask: Ask }) {
  const id = useAddress((address) => address.run);
  const page = useRef<HTMLElement>(null);
  useEffect(() => {
    page.current?.scrollTo(0, 0);
    // The link that led here has gone, and would take the keyboard's place with it.
    if (document.activeElement === document.body) {
      page.current?.focus();
    }
  }, [id]);
  return (
    <main ref={page} className="page history" tabIndex={-1}>
      <Server value={ask}>{id ? <OneRun key={id} id={id} /> : <Overview />}</Server>
    </main>
  );
}
