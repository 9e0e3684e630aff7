import "@xyflow/react/dist/style.css";
import "./styles/base.css";
import "./styles/canvas.css";
import "./styles/forms.css";
import "./styles/shell.css";
import "./styles/files.css";
import "./styles/inspector.css";
import "./styles/dock.css";

import { ReactFlowProvider } from "@xyflow/react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { keepChecked } from "./state/check";
import { watchFolder } from "./state/disk";
import { keepPlaced } from "./state/places";
import { resumeRun } from "./state/run";
import { loadTypes } from "./state/types";
import { attempt } from "./state/view";

keepChecked();
keepPlaced();
attempt(() => loadTypes().then(watchFolder));
attempt(resumeRun);

createRoot(document.getElementById("root") ?? document.body).render(
  <ReactFlowProvider>
    <App />
  </ReactFlowProvider>,
);
