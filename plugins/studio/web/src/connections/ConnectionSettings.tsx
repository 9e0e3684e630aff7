import type { ReactNode } from "react";
import { SettingsForm } from "../forms/SettingsForm";
import { isMask, isPlain } from "../model/secrets";
import { get, set, textOf, type Mapping, type Value } from "../yaml/value";
import { KINDS, kindOf, serverIn, urlOf, type ConnectionKind } from "./address";
import { NEW, resultOf, settingsOf, startOf, titleOf, useConnections, type Form } from "./state";
import { isSecret, variableIn, withLoginApart } from "./variables";

/** The others wait under "More settings". */
const USUAL = /^(user|password|token|access-key-id|secret-access-key|region|endpoint|from|key)$/;

interface Props {
  id: string;
  form: Form;
  onChange(form: Form): void;
}

function Row({ name, children }: { name: string; children: ReactNode }) {
  return (
    <label className="setting">
      <span className="name">{name}</span>
      {children}
    </label>
  );
}

/** Drops the settings that another kind does not have. */
function asKind(form: Form, kind: ConnectionKind, value: Mapping): Form {
  const known = settingsOf(kind).map(({ name }) => name);
  const fits = (name: string) => kind.type === form.kind.type || known.includes(name);
  return { ...form, kind, value: new Map([...value].filter(([name]) => fits(name))) };
}

export function ConnectionSettings(props: Props) {
  const { id, form, onChange } = props;
  const homes = useConnections((state) => state.homes);
  const settings = settingsOf(form.kind).filter(({ name }) => name !== "url");
  const isFile = form.kind.name === "SQLite";
  const boxes = (usual: boolean) =>
    settings
      .filter(({ name }) => (USUAL.test(name) && !isFile) === usual)
      .map((setting) =>
        isSecret(setting.shape) && setting.name !== "proxy" ? (
          <SecretBox key={setting.name} name={setting.name} {...props} />
        ) : (
          <SettingsForm
            key={setting.name}
            settings={[setting]}
            value={form.value}
            onChange={(value) => onChange({ ...form, value })}
          />
        ),
      );
  return (
    <>
      <div className="side-by-side">
        <Row name="name">
          <input
            spellCheck={false}
            autoFocus={id === NEW}
            value={form.name}
            onChange={({ target }) => onChange({ ...form, name: target.value })}
          />
        </Row>
        <Row name="kind">
          <select
            aria-label="kind"
            value={form.kind.name}
            onChange={({ target }) => {
              const kind = KINDS[target.selectedIndex] ?? form.kind;
              onChange(asKind(form, kind, set(form.value, ["url"], startOf(kind))));
            }}
          >
            {KINDS.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Row>
      </div>
      {id === NEW && homes.length > 1 && (
        <Row name="saved in">
          <select
            aria-label="saved in"
            value={titleOf(form.home)}
            onChange={({ target }) =>
              onChange({ ...form, home: homes[target.selectedIndex] ?? form.home })
            }
          >
            {homes.map(titleOf).map((title) => (
              <option key={title}>{title}</option>
            ))}
          </select>
        </Row>
      )}
      <AddressBoxes {...props} />
      {boxes(true)}
      <details>
        <summary>More settings</summary>
        <div className="nested">{boxes(false)}</div>
      </details>
    </>
  );
}

function AddressBoxes({ form, onChange }: Props) {
  const { kind } = form;
  const url = textOf(form.value.get("url"));
  const server = kind.type === "database" ? serverIn(url) : undefined;
  const type = (text: string) => onChange({ ...form, value: set(form.value, ["url"], text) });
  function takeWhole(text: string): void {
    const value = withLoginApart(set(form.value, ["url"], text));
    const whole = textOf(value.get("url"));
    onChange(asKind(form, whole.includes(":") ? kindOf(whole, kind.type) : kind, value));
  }
  return (
    <>
      {server && (
        <div className="side-by-side server">
          {(["host", "port", "database"] as const).map((part) => (
            <Row key={part} name={part}>
              <input
                spellCheck={false}
                placeholder={part === "port" && "port" in kind ? kind.port : undefined}
                value={server[part]}
                onChange={({ target: { value } }) =>
                  value.includes("://")
                    ? takeWhole(value.replace(/^.*?(?=jdbc:|postgres|mysql|mariadb)/, ""))
                    : type(urlOf({ ...server, [part]: value }))
                }
              />
            </Row>
          ))}
        </div>
      )}
      <Row name={kind.name === "SQLite" ? "file" : "url"}>
        <input
          spellCheck={false}
          autoComplete="off"
          placeholder={`a path from the folder of ${form.home.file}`}
          value={url}
          // Half a typed password must not jump away, so that waits until the box is left.
          onChange={({ target: { value } }) =>
            Math.abs(value.length - url.length) > 1 ? takeWhole(value) : type(value)
          }
          onBlur={() => form.isEdited && takeWhole(url)}
        />
      </Row>
    </>
  );
}

/** It shows only what is being typed. Left empty, the setting stays as it is. */
function SecretBox({ id, form, onChange, name }: Props & { name: string }) {
  const text = textOf(form.value.get(name));
  const isTyped = isPlain(text);
  const change = (to: Value | undefined) =>
    onChange({ ...form, value: set(form.value, [name], to) });
  const saved = get(form.saved, name);
  const variable = variableIn(resultOf(id, form).value.get(name));
  return (
    <div className="setting">
      <span className="name">{name}</span>
      <div className="item">
        <input
          type="password"
          aria-label={name}
          autoComplete="off"
          placeholder={text && "unchanged"}
          value={isTyped ? text : ""}
          onChange={({ target }) => change(target.value || form.concealed?.get(name))}
        />
        {!isTyped && text && saved !== undefined && (
          <button aria-label={`Clear ${name}`} onClick={() => change(undefined)}>
            Clear
          </button>
        )}
      </div>
      <small>
        {isMask(text) ? (
          "The file has it as plain text. Type it again to take it out of the file."
        ) : text ? (
          <>
            The file says only <code>{variable ? `\${env:${variable}}` : text}</code>.
          </>
        ) : (
          "It is never written to a file."
        )}
      </small>
    </div>
  );
}
