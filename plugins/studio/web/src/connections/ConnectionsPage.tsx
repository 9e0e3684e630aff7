import { Plus } from "lucide-react";
import { Fragment, useEffect } from "react";
import { attempt } from "../state/view";
import { kindOf } from "./address";
import { ConnectionForm } from "./ConnectionForm";
import { choose, load, NEW, titleOf, useConnections } from "./state";
import "./connections.css";

export function ConnectionsPage() {
  const { all, chosen, forms, problems } = useConnections();
  useEffect(() => attempt(load), []);
  const places = [...new Set(all?.map(titleOf))];
  return (
    <main className="page connections">
      <nav aria-label="Connections">
        <h2>Connections</h2>
        <button disabled={!all} onClick={() => attempt(() => choose(NEW))}>
          <Plus size={15} /> New connection
        </button>
        {places.map((place) => (
          <Fragment key={place}>
            <small>{place}</small>
            {all
              ?.filter((connection) => titleOf(connection) === place)
              .map(({ key, name, address, type }) => (
                <button
                  key={key}
                  className="connection"
                  aria-label={name}
                  aria-current={key === chosen}
                  onClick={() => attempt(() => choose(key))}
                >
                  <b>
                    {name}
                    {forms.get(key)?.isEdited && " •"}
                  </b>
                  <small>{kindOf(address, type).name}</small>
                  <small title={address}>{address.replace(/^jdbc:\w+:\/\//, "")}</small>
                </button>
              ))}
          </Fragment>
        ))}
        {problems.map((problem) => (
          <p key={problem} className="problem">
            {problem}
          </p>
        ))}
      </nav>
      {chosen === undefined ? (
        <p className="quiet nothing">
          A connection names a database or a server once, for all the pipelines in a folder.
          <br />
          {all?.length ? "Choose one, or add a new one." : "Add the first with New connection."}
        </p>
      ) : (
        <ConnectionForm key={chosen} id={chosen} />
      )}
    </main>
  );
}
