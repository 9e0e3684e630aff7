import { TableProperties } from "lucide-react";
import { useState } from "react";
import { useEditor } from "../state/editor";
import type { Entry } from "./api";
import { DataView } from "./DataView";
import { FolderBrowser } from "./FolderBrowser";
import { Modal } from "./Modal";
import { folderOf } from "./paths";
import { startFromData, useStart } from "./start";
import { TableBrowser } from "./TableBrowser";
import type { Database } from "./tables";

const SOURCES = ["File", "Table"];

export function StartFromData() {
  const open = useStart((start) => start.open);
  return (
    <>
      <button className="start-from-data" onClick={() => startFromData()}>
        <TableProperties size={15} />
        Start from data
      </button>
      {open && <StartDialog />}
    </>
  );
}

const close = () => useStart.setState({ open: false });

function mayBeData({ kind, name }: Entry): boolean {
  return kind !== "file" || !/\.(ya?ml|hpl|hwf)$/i.test(name);
}

function StartDialog() {
  const [data, setData] = useState(useStart.getState().at);
  const [source, setSource] = useState(data ? "Table" : "File");
  const [database, setDatabase] = useState<Database>();
  const [folder, setFolder] = useState(() => folderOf(useEditor.getState().path));
  return (
    <Modal title="Start from data" wide={data !== undefined} onClose={close}>
      {data ? (
        <DataView data={data} onBack={() => setData(undefined)} onClose={close} />
      ) : (
        <>
          <div className="segments">
            {SOURCES.map((each) => (
              <button key={each} aria-pressed={each === source} onClick={() => setSource(each)}>
                {each}
              </button>
            ))}
          </div>
          {source === "File" ? (
            <FolderBrowser
              folder={folder}
              offers={mayBeData}
              onFolder={setFolder}
              onFile={(file) => setData({ file })}
            />
          ) : (
            <TableBrowser
              database={database}
              onDatabase={setDatabase}
              onTable={(connection, part) => setData({ connection, part })}
            />
          )}
          <div className="buttons">
            <button onClick={close}>Cancel</button>
          </div>
        </>
      )}
    </Modal>
  );
}
