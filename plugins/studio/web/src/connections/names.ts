import { useEffect, useState } from "react";
import { useEditor } from "../state/editor";
import { printInline } from "../yaml/print";
import { get, isList, isMapping, textOf, type Value } from "../yaml/value";
import { listConnections } from "./api";

/** Returns the names of the connections that the open file can use. It connects to nothing. */
export function useConnectionNames(): readonly string[] {
  const path = useEditor((editor) => editor.path);
  const own = useEditor(({ graph }) =>
    printInline(get(graph?.tree.value, "connections") ?? null, { json: true, flow: true }),
  );
  const [names, setNames] = useState<readonly string[]>([]);
  useEffect(() => {
    let isCurrent = true;
    listConnections().then(
      (found) => isCurrent && setNames(found.map(({ name }) => name)),
      // A name can still be typed, and the file's check says what is wrong.
      () => undefined,
    );
    return () => {
      isCurrent = false;
    };
  }, [path, own]);
  return names;
}

/** Returns whether a file names a connection that it does not define itself. */
export function usesConnection(file: Value, name: string): boolean {
  const names = (value: Value): boolean =>
    isMapping(value)
      ? textOf(value.get("connection")) === name || [...value.values()].some(names)
      : isList(value) && value.some(names);
  return get(file, "connections", name) === undefined && names(file);
}
