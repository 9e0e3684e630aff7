import { useState } from "react";
import { messageOf } from "../model/words";
import { useEditor } from "../state/editor";
import { connectionApi, type Reach } from "./api";
import { ConnectionSettings } from "./ConnectionSettings";
import { usesConnection } from "./names";
import { NEW, reachOf, remove, revert, save, setForm, titleOf, useConnections } from "./state";
import type { Form, Listed } from "./state";
import { Tables } from "./Tables";

/** What came of a button, for the values that the form had. */
interface Outcome {
  form?: Form;
  working?: string;
  error?: string;
  reached?: { answer: string; reach: Reach };
}

export function ConnectionForm({ id }: { id: string }) {
  const form = useConnections(({ forms }) => forms.get(id));
  const connection = useConnections(({ all }) => all?.find(({ key }) => key === id));
  const [latest, setOutcome] = useState<Outcome>({});
  const [isRemoving, setRemoving] = useState(false);
  const { working, error, reached }: Outcome = latest.form === form ? latest : {};
  const name = connection?.name ?? "New connection";

  function start(working: string, work: () => Promise<Outcome> | Promise<void>): void {
    const started = { form, working };
    setOutcome(started);
    void work()
      .catch((failure: unknown) => ({ error: messageOf(failure) }))
      .then((outcome) => setOutcome((now) => (now === started ? { form, ...outcome } : now)));
  }
  async function test(): Promise<Outcome> {
    const reach = reachOf(id, form);
    return { reached: { reach, answer: await connectionApi.test(reach) } };
  }

  return (
    <div className="details">
      <section aria-label="Connection">
        <h2>{name}</h2>
        {form ? (
          <ConnectionSettings
            id={id}
            form={form}
            onChange={(changed) => setForm(id, { ...changed, isEdited: true })}
          />
        ) : (
          connection && (
            <p className="quiet">
              It is in {titleOf(connection)}, outside the studio's folder, so it can only be tested.
            </p>
          )
        )}
        {form && connection && form.name.trim() !== name && (
          <Readers name={name} fate="will not follow, and fail until you give them the new name" />
        )}
      </section>
      <section aria-label="Test">
        <div className="buttons">
          {form && (
            <button
              className="primary"
              disabled={!form.isEdited || working === "Saving…"}
              onClick={() => start("Saving…", () => save(id, form))}
            >
              Save connection
            </button>
          )}
          <button disabled={Boolean(working)} onClick={() => start("Connecting…", test)}>
            Test
          </button>
          {form?.isEdited && <button onClick={() => start("", () => revert(id))}>Revert</button>}
          {form && id !== NEW && <button onClick={() => setRemoving(true)}>Remove…</button>}
        </div>
        {isRemoving && <Readers name={name} fate="will fail once it is removed" />}
        {form && isRemoving && (
          <div className="buttons">
            <button className="danger" onClick={() => start("Saving…", () => remove(id, form))}>
              Remove from {form.home.file}
            </button>
            <button onClick={() => setRemoving(false)}>Keep</button>
          </div>
        )}
        <p role="status" className={error ? "problem" : reached ? "succeeded" : "quiet"}>
          {error?.replace(/^./, (first) => first.toUpperCase()) ?? reached?.answer ?? working}
        </p>
        {connection && <Variables connection={connection} />}
        {reached && (form?.kind.type ?? connection?.type) === "database" && (
          <Tables
            reach={reached.reach}
            savedAs={form?.isEdited || !connection ? undefined : reachOf(id, undefined)}
          />
        )}
      </section>
    </div>
  );
}

function Readers({ name, fate }: { name: string; fate: string }) {
  const path = useEditor(
    ({ path, graph }) => graph && usesConnection(graph.tree.value, name) && path,
  );
  return (
    <p className="blocked">
      Files that use {name} {fate}. {path && `The open file, ${path}, is one.`}
    </p>
  );
}

function Variables({ connection }: { connection: Listed }) {
  return Object.entries(connection.variables)
    .filter(([, state]) => state !== "set")
    .map(([name, state]) => (
      <p key={name} className="variable">
        {state === "held"
          ? `The studio remembers ${name} until it stops. `
          : `${name} is not set, so type its value in the form and save. `}
        For runs from the command line, first <code>export {name}='…'</code>
      </p>
    ));
}
