import "./served.css";

import { createRoot } from "react-dom/client";
import logo from "../logo.svg";
import { Runs } from "./Runs";

/** `serve` takes nothing but GET. */
async function ask<T>(name: string, question: object): Promise<T> {
  const response = await fetch(`api/${name}?${encodeURIComponent(JSON.stringify(question))}`).catch(
    () => {
      throw new Error("millrace serve does not answer, so what shows here may be out of date.");
    },
  );
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return (await response.json()) as T;
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () =>
  (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
dark.addEventListener("change", followTheme);
followTheme();

createRoot(document.getElementById("root") ?? document.body).render(
  <div className="served">
    <header className="toolbar">
      <h1 className="brand">
        <img src={logo} alt="" width={24} height={24} /> Millrace
      </h1>
    </header>
    <Runs ask={ask} />
  </div>,
);
