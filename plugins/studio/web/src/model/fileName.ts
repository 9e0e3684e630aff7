/** The list leaves these out, as it does hidden ones. */
const BUILT_FOLDERS = ["node_modules", "target"];

/** Returns the path for a name that the user has typed, or throws an error that says what is wrong. */
export function newPathOf(typed: string): string {
  const parts = typed
    .trim()
    .replace(/^(\.\/)+/, "")
    .split("/")
    .map((part) => part.trim());
  const name = parts.pop() ?? "";
  const file = /\.ya?ml$/.test(name) ? name : `${name.replace(/\.ya?ml$/i, "")}.yaml`;
  const built = parts.find((part) => BUILT_FOLDERS.includes(part));
  const sign = /[\\:*?"<>|\p{Cc}]/u.exec(typed)?.[0];
  if (parts[0] === "" || parts.includes("..")) {
    throw new Error("The file must be inside the studio's folder. Leave out .. and a leading /.");
  } else if (/^\.ya?ml$/.test(file) || parts.includes("")) {
    throw new Error("Give the file a name, such as orders.yaml or nightly/orders.yaml.");
  } else if (sign) {
    throw new Error(`A name cannot have ${sign} in it. Use / between folders.`);
  } else if ([...parts, file].some((part) => part.startsWith("."))) {
    throw new Error("A name that starts with a dot would be hidden. Leave the dot out.");
  } else if (built) {
    throw new Error(`The studio does not list a folder named ${built}. Choose another.`);
  } else if (file === "millrace.yaml") {
    throw new Error("millrace.yaml is the name of a project's own file. Choose another.");
  }
  return [...parts, file].join("/");
}
