import { ask } from "../api/client";
import { useView } from "../state/view";
import { hrefOf, isAtRuns } from "./address";
import { Runs } from "./Runs";

function followAddress(): void {
  if (isAtRuns() !== (useView.getState().page === "Runs")) {
    useView.setState({ page: isAtRuns() ? "Runs" : "Editor" });
  }
}

followAddress();
addEventListener("popstate", followAddress);
useView.subscribe(({ page }) => {
  if ((page === "Runs") !== isAtRuns()) {
    const elsewhere = location.pathname + location.hash;
    history.pushState(null, "", page === "Runs" ? hrefOf({}) : elsewhere);
  }
});

export function RunsPage() {
  return <Runs ask={ask} />;
}
