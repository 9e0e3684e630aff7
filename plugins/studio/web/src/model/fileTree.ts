const WORD_ENDS = /[-_. ]/;
const MOST_OF_A_WORD = 6;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** A file or a folder in the list. */
export interface TreeRow {
  /** A folder's ends with a slash. */
  path: string;
  parent: string;
  depth: number;
  /** The start of its name that a neighbour has too, which may be cut short. */
  shared: string;
  rest: string;
}

export function isFolder(path: string): boolean {
  return path.endsWith("/");
}

function sharedLength(name: string, other = ""): number {
  let length = 0;
  while (length < name.length && name[length] === other[length]) {
    length++;
  }
  return length;
}

/** Parts a name a little before it starts to differ, at the start of a word if one is near. */
function parted(name: string, same: number): [shared: string, rest: string] {
  const start = [...name.slice(0, same)];
  const kept = start.slice(-MOST_OF_A_WORD).reverse();
  const word = kept.findIndex((letter) => WORD_ENDS.test(letter));
  const shared = start.slice(0, start.length - (word < 0 ? kept.length : word)).join("");
  return shared.length < MOST_OF_A_WORD ? ["", name] : [shared, name.slice(shared.length)];
}

/** Returns the rows that show: in each folder its files, and then its folders. */
export function treeRows(
  paths: readonly string[],
  isOpen: (folder: string) => boolean,
  parent = "",
  depth = 0,
): TreeRow[] {
  const below = new Map<string, string[]>();
  for (const path of paths) {
    const name = path.slice(parent.length, path.indexOf("/", parent.length) + 1 || undefined);
    const inside = below.get(name) ?? [];
    inside.push(path);
    below.set(name, inside);
  }
  return [...below.keys()]
    .sort()
    .map((name, index, all) => ({
      name,
      same: Math.max(sharedLength(name, all[index - 1]), sharedLength(name, all[index + 1])),
    }))
    .sort((a, b) => +isFolder(a.name) - +isFolder(b.name) || byName(a.name, b.name))
    .flatMap(({ name, same }) => {
      const path = parent + name;
      const [shared, rest] = parted(name.replace(/\/$/, ""), same);
      const row = { path, parent, depth, shared, rest };
      return isFolder(path) && isOpen(path)
        ? [row, ...treeRows(below.get(name) ?? [], isOpen, path, depth + 1)]
        : [row];
    });
}
