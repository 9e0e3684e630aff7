/** Returns the folder of a path, which is empty for the studio's own. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function namesIn(path: string): string[] {
  return path.split("/").filter((name) => name !== "" && name !== ".");
}

/** Returns text in which no parameter will be filled in. */
export function literal(text: string): string {
  return text.replaceAll("${", () => "$${");
}

/** Returns what a file must write to name another, or a folder. Both start at the studio's. */
export function pathFrom(file: string, target: string): string {
  const [from, to] = [namesIn(folderOf(file)), namesIn(target)];
  const differs = from.findIndex((name, index) => name !== to[index]);
  const shared = differs < 0 ? from.length : differs;
  const path = [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
  // Alone, such a name would be standard input or an address.
  return literal(path === "-" || /^[^/]*:/.test(path) ? `./${path}` : path);
}

/** Returns the studio's folder that a setting of a file leads into, or else that file's own. */
export function folderMeant(file: string, setting: string): string {
  const names = namesIn(folderOf(file));
  if (/^\/|:\/\/|^jdbc:|\$\{|!\//.test(setting)) {
    return folderOf(file);
  }
  for (const name of namesIn(folderOf(setting))) {
    if (name !== "..") {
      names.push(name);
    } else if (names.pop() === undefined) {
      return folderOf(file);
    }
  }
  return names.join("/");
}
