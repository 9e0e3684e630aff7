import { ArrowLeft } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import { titleOf } from "../model/types";
import { TypeGlyph } from "../parts/Glyph";
import { IconButton } from "../parts/IconButton";
import { Prose } from "../parts/Prose";
import { useTypes } from "../state/types";
import { doubtsOf, remedies, triable, withSetting, type Way } from "./advice";
import { AS_IT_IS, describeData, profileData, type Input, type Reading } from "./api";
import { BadRows } from "./BadRows";
import { settingsIn } from "./box";
import { Columns } from "./Columns";
import { Destination } from "./Destination";
import { ReadingSettings } from "./ReadingSettings";
import type { Data } from "./start";
import { useAnswer } from "./useAnswer";

interface Props {
  data: Data;
  onBack(): void;
  onClose(): void;
}

/** What a file or a table holds, with a choice of its sheets or tables. */
export function DataView({ data, onBack, onClose }: Props) {
  const { value: input, error } = useAnswer(
    useCallback((signal: AbortSignal) => describeData(data, signal), [data]),
  );
  const [chosen, setChosen] = useState<string>();
  const parts = input?.parts ?? [];
  const part = chosen ?? data.part ?? parts[0];
  const whole = useMemo(() => ({ ...data, part }), [data, part]);
  return (
    <>
      <header>
        <IconButton icon={ArrowLeft} label="Choose other data" autoFocus onClick={onBack} />
        {input && <TypeGlyph type={input.type} size={18} />}
        <b>{data.file ?? `${data.connection?.name}: ${data.part}`}</b>
        {parts.length > 0 && (
          <label>
            {titleOf(input?.partSetting ?? "")}
            <select value={part} onChange={({ target }) => setChosen(target.value)}>
              {parts.map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
          </label>
        )}
      </header>
      {input ? (
        <Profile key={part} data={whole} input={input} onClose={onClose} />
      ) : (
        <>
          <div className="findings">
            {error ? <p className="problem">{error}</p> : <progress aria-label="Opening" />}
          </div>
          <div className="buttons">
            <button onClick={onClose}>Cancel</button>
          </div>
        </>
      )}
    </>
  );
}

function Profile({ data, input, onClose }: { data: Data; input: Input; onClose(): void }) {
  const all = useTypes((types) => types.pipeline.get(input.type)?.settings) ?? [];
  const parsesText = all.some(({ name }) => name === "decimal-separator");
  const settings = triable(parsesText ? all : []).filter(
    ({ name }) => data.part === undefined || name !== input.partSetting,
  );
  const [reading, setReading] = useState(AS_IT_IS);
  const [stopped, setStopped] = useState(false);
  // A doubt that is settled is gone from the profile, and its choice must stay.
  const [doubts, setDoubts] = useState<ReadonlyMap<string, Way[]>>(new Map());
  const asking = useCallback(
    async (signal: AbortSignal) => {
      const found = await profileData(data, reading, signal);
      const { pipeline, columns } = found.profile;
      setDoubts((known) => new Map([...known, ...doubtsOf(parsesText ? columns : [])]));
      return { ...found, box: pipeline === undefined ? undefined : settingsIn(pipeline) };
    },
    [data, reading, parsesText],
  );
  const { value, last, error, working } = useAnswer(stopped ? undefined : asking);
  const read = (next: Reading) => {
    setReading({ ...next });
    setStopped(false);
  };
  const causes = last?.profile.errors.flatMap(({ examples }) => examples.map((e) => e.error));
  const trouble = error ?? causes?.join("\n") ?? "";
  const lists = last?.lists.map((list) => ({ name: input.partSetting ?? "", value: list })) ?? [];
  const offers = [...remedies(trouble, settings, reading), ...lists];
  return (
    <>
      <div className="profile">
        <div className="findings" aria-busy={working}>
          {(working || stopped) && (
            <div className="reading" role="status">
              {working && <progress aria-label="Reading" />}
              <span>{working ? "Reading all the rows…" : "Stopped before the last row."}</span>
              <button onClick={() => (working ? setStopped(true) : read(reading))}>
                {working ? "Stop" : "Read again"}
              </button>
            </div>
          )}
          {error && (
            <p className="problem" role="alert">
              <Prose text={error} />
            </p>
          )}
          <div className={value || error ? "found" : "found outdated"} inert={!value && !error}>
            {last && <BadRows profile={last.profile} />}
            {offers.length > 0 && (
              <div className="remedies">
                {lists.length > 0 ? "The file is one row. If a list holds the rows, try" : "Try"}
                {offers.map(({ name, value }) => (
                  <button
                    key={`${name} ${value}`}
                    onClick={() => read(withSetting(reading, name, [value]))}
                  >
                    {name}: {value}
                  </button>
                ))}
              </div>
            )}
            {last?.box && (
              <Columns
                findings={last}
                box={last.box}
                doubts={doubts}
                reading={reading}
                onChange={read}
              />
            )}
          </div>
        </div>
        {settings.length > 0 && (
          <ReadingSettings
            settings={settings}
            found={last?.box}
            trouble={trouble}
            reading={reading}
            onChange={read}
          />
        )}
      </div>
      <Destination data={data} input={input} settings={value?.box} onClose={onClose} />
    </>
  );
}
