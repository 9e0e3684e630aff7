import { ChevronRight, File, FileArchive, Folder } from "lucide-react";
import { Fragment, useCallback, useState } from "react";
import { count } from "../model/words";
import { useDisk } from "../state/disk";
import { listFolder, type Entry } from "./api";
import { useAnswer } from "./useAnswer";

interface Props {
  folder: string;
  onFolder(path: string): void;
  onFile(path: string): void;
  offers?(entry: Entry): boolean;
}

const ICONS = { folder: Folder, archive: FileArchive, file: File };
const UNITS = ["bytes", "kB", "MB", "GB", "TB"];

function size(bytes: number): string {
  const step = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${count(bytes / 1000 ** step)} ${UNITS[step]}`;
}

/** One of the studio's folders, or an archive, with the way up from it. */
export function FolderBrowser({ folder, onFolder, onFile, offers = () => true }: Props) {
  const top = useDisk((disk) => disk.name);
  const [filter, setFilter] = useState("");
  const { value, last, error, working } = useAnswer(
    useCallback(async () => ({ folder, ...(await listFolder(folder, filter)) }), [folder, filter]),
  );
  const shown = last?.folder === folder ? last : undefined;
  const entries = shown?.entries.filter(offers) ?? [];
  const names = folder ? folder.split("/") : [];
  const enter = (path: string) => {
    setFilter("");
    onFolder(path);
  };
  const take = ({ kind, path }: Entry) => (kind === "file" ? onFile(path) : enter(path));
  return (
    <div className="browser">
      <input
        type="search"
        autoFocus
        key={folder}
        placeholder="Filter by name"
        aria-label="Filter by name"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && filter && value && entries[0]) {
            event.preventDefault();
            take(entries[0]);
          }
        }}
      />
      <nav aria-label="Folder">
        {[top, ...names].map((name, depth) => (
          <Fragment key={depth}>
            {depth > 0 && <ChevronRight size={14} />}
            <button
              type="button"
              aria-current={depth === names.length}
              onClick={() => enter(names.slice(0, depth).join("/"))}
            >
              {name}
            </button>
          </Fragment>
        ))}
      </nav>
      <div className="entries" role="group" aria-label="Contents" aria-busy={working}>
        {error && <p className="problem">{error}</p>}
        {entries.map((entry) => {
          const Icon = ICONS[entry.kind];
          return (
            <button key={entry.path} type="button" className="row" onClick={() => take(entry)}>
              <Icon size={16} />
              <span>{entry.name}</span>
              {entry.kind !== "folder" && <small aria-hidden>{size(entry.bytes)}</small>}
            </button>
          );
        })}
        {shown && shown.more > 0 && (
          <p className="quiet">{count(shown.more)} more. Type a part of a name to find one.</p>
        )}
        {value && entries.length === 0 && (
          <p className="quiet">{filter ? "No name here has that." : "There are no files here."}</p>
        )}
      </div>
    </div>
  );
}
