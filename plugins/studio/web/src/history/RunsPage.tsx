import { ask } from "../api/client";
import { open } from "../state/disk";
import { useEditor } from "../state/editor";
import { attempt, useView } from "../state/view";
import { hrefOf, isAtRuns } from "./address";
import { Runs } from "./Runs";

if (isAtRuns()) {
  useView.setState({ page: "Runs" });
}
addEventListener("popstate", () => {
  if (isAtRuns()) {
    useView.setState({ page: "Runs" });
  } else if (useView.getState().page === "Runs") {
    useView.setState({ page: "Editor" });
    // Chromium tells of no new hash if the query has changed too.
    if (location.hash) {
      attempt(() => open(decodeURIComponent(location.hash.slice(1))));
    }
  }
});
// Coming back here takes the hash away, which must not pass for the choice of a file.
addEventListener("hashchange", (event) => isAtRuns() && event.stopImmediatePropagation());
useView.subscribe(({ page }) => {
  if ((page === "Runs") !== isAtRuns()) {
    const { path } = useEditor.getState();
    const elsewhere = `${location.pathname}${path && "#"}${encodeURIComponent(path)}`;
    history.pushState(null, "", page === "Runs" ? hrefOf({}) : elsewhere);
  }
});

export function RunsPage() {
  return <Runs ask={ask} />;
}
