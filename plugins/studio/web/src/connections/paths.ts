/** Where a pipeline finds its connections, unless it says otherwise. */
export const USUAL_FILE = "connections.yaml";

/** The studio's own folder is empty text. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function joined(folder: string, path: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${path}`.split("/").filter(Boolean)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") {
      parts.pop();
    } else {
      parts.push(part);
    }
  }
  return parts.join("/");
}

export function isOutside(path: string): boolean {
  return path.startsWith("../");
}
